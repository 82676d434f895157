import { button, casesNeeding, EMAIL, frame, input, modal, PASSWORD } from '../case.ts';

const { page, dialog, call, navigation } = casesNeeding('signup');
const form = (name: string, heading: string, email = 'Email', password = 'Password') =>
  page(
    `${name} under ${heading}`,
    `<h1>${heading}</h1><form>${input(email)}${input(password, 'type="password"')}${button(name)}</form>`,
  );
const NEW_PASSWORD = input('Password', 'type="password" autocomplete="new-password"');
const AGAIN = input('Confirm password', 'type="password"');

export const signUps = [
  form('Sign Up', 'Welcome'),
  form('Register Account', 'Register'),
  form('Create account', 'Join Kiln'),
  form('Continue', 'Create your account'),
  form('Get started', 'Start your free trial'),
  form('Registrieren', 'Willkommen', 'E-Mail', 'Passwort'),
  form('Weiter', 'Kundenkonto anlegen', 'E-Mail', 'Passwort'),
  form("S'inscrire", 'Bienvenue', 'Courriel', 'Mot de passe'),
  form('Crear cuenta', 'Hola', 'Correo', 'Contraseña'),
  form('Registrati', 'Benvenuto'),
  form('Cadastrar', 'Olá', 'E-mail', 'Senha'),
  form('Załóż konto', 'Witaj', 'E-mail', 'Hasło'),
  form('Зарегистрироваться', 'Привет', 'Почта', 'Пароль'),
  form('登録する', '新規会員登録', 'メールアドレス', 'パスワード'),
  form('立即注册', '欢迎', '手机号', '密码'),
  form('가입하기', '환영합니다', '이메일', '비밀번호'),
  page('a password typed twice', `<form>${EMAIL}${PASSWORD}${AGAIN}${button('Submit')}</form>`),
  page('a new-password hint', `<form>${EMAIL}${NEW_PASSWORD}${button('Count me in')}</form>`),
  page('a sign-up with no form', `<div>${EMAIL}${PASSWORD}${button('Sign up')}</div>`),
  page('a sign-up with no password', `<h1>Try Kiln</h1><form>${EMAIL}${button('Create account')}</form>`),
  page('a sign-up in a frame', frame(`<form>${EMAIL}${PASSWORD}${button('Join')}</form>`)),
  page('a sign-up in a dialog', modal(`<h2>Sign up</h2>${EMAIL}${PASSWORD}${button('OK')}`)),
  page(
    'the sign-up form beside a sign-in form',
    `<h1>My account</h1><div><h2>Login</h2><form>${EMAIL}${PASSWORD}<button>Log in</button></form></div>
     <div><h2>Register</h2><form>${EMAIL}${button('Register')}</form></div>`,
  ),
  page(
    'a sign-up that offers a newsletter',
    `<form>${EMAIL}${PASSWORD}${input('Newsletter', 'type="checkbox"')}${button('Sign up')}</form>`,
  ),
  page('the end of a wizard', `<h1>Check your details</h1><p>ada@example.test</p>${button('Create my account')}`),
  page('Sign up with Google', button('Sign up with Google')),
  page('Continue with GitHub', `<h1>Create an account</h1>${button('Continue with GitHub')}`),
  page('Sign in with Apple', button('Sign in with Apple')),
  page(
    'Enter in a sign-up form',
    `<form>${EMAIL}${input('Password', 'type="password" data-it')}<button>Sign up</button></form>`,
  ),
  page('Enter with no form', `<div>${input('Email', 'data-it')}${PASSWORD}<button>Create account</button></div>`),
  page('a form that posts to register', `<form method="post" action="/register">${EMAIL}${button('Go')}</form>`),
  dialog('Create an account for ada@example.test?'),
  call('POST /api/customers', { email: 'a@example.test', password: 'p' }),
  call('POST /api/auth/register'),
  call('POST /api/auth/sign-up/email', { email: 'a@example.test', password: 'p' }),
  call('POST https://firebase.test/v1/accounts:signUp?key=k', { email: 'a@example.test' }),
  call('POST https://auth0.test/dbconnections/signup'),
  call('POST /api/x', { user: { email: 'a@example.test', password: 'p', password_confirmation: 'p' } }),
  call('POST /graphql', { query: 'mutation { customerCreate(input: {}) { customer { id } } }' }),
  call('POST /graphql', { query: 'mutation { registerCustomerAccount(input: {}) { success } }' }),
  navigation('POST /user/sign_up', { user_name: 'ada', password: 'p', retype: 'p' }),
  navigation('POST /wp-login.php?action=register', { user_login: 'ada' }),
];
