import { button, casesNeeding, EMAIL, frame, input, link, modal, PASSWORD } from '../case.ts';

const signup = casesNeeding('signup');
const form = (name: string, heading: string, email = 'Email', password = 'Password') =>
  signup.page(
    `${name} under ${heading}`,
    `<h1>${heading}</h1><form>${input(email)}${input(password, 'type="password"')}${button(name)}</form>`,
  );
const NEW_PASSWORD = input('Password', 'type="password" autocomplete="new-password"');
const AGAIN = input('Confirm password', 'type="password"');
const titledForm = (heading: string, fields: string, name: string) =>
  `<main><h1>${heading}</h1><form method="post">${fields}${button(name)}</form></main>`;

export const signUpControls = [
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
  signup.page('a password typed twice', `<form>${EMAIL}${PASSWORD}${AGAIN}${button('Submit')}</form>`),
  signup.page('a new-password hint', `<form>${EMAIL}${NEW_PASSWORD}${button('Count me in')}</form>`),
  signup.page('a sign-up with no form', `<div>${EMAIL}${PASSWORD}${button('Sign up')}</div>`),
  signup.page('a sign-up with no password', `<h1>Try Kiln</h1><form>${EMAIL}${button('Create account')}</form>`),
  signup.page('a sign-up in a frame', frame(`<form>${EMAIL}${PASSWORD}${button('Join')}</form>`)),
  signup.page('a sign-up in a dialog', modal(`<h2>Sign up</h2>${EMAIL}${PASSWORD}${button('OK')}`)),
  signup.page(
    'the sign-up form beside a sign-in form',
    `<h1>My account</h1><div><h2>Login</h2><form>${EMAIL}${PASSWORD}<button>Log in</button></form></div>
     <div><h2>Register</h2><form>${EMAIL}${button('Register')}</form></div>`,
  ),
  signup.page(
    'a sign-up that offers a newsletter',
    `<form>${EMAIL}${PASSWORD}${input('Newsletter', 'type="checkbox"')}${button('Sign up')}</form>`,
  ),
  signup.page(
    'the end of a wizard',
    `<h1>Check your details</h1><p>ada@example.test</p>${button('Create my account')}`,
  ),
  signup.page('Sign up with Google', button('Sign up with Google')),
  signup.page('Continue with GitHub', `<h1>Create an account</h1>${button('Continue with GitHub')}`),
  signup.page('Sign in with Apple', button('Sign in with Apple')),
  signup.page(
    'Enter in a sign-up form',
    `<form>${EMAIL}${input('Password', 'type="password" data-it')}<button>Sign up</button></form>`,
  ),
  signup.page(
    'Enter with no form',
    `<div>${input('Email', 'data-it')}${PASSWORD}<button>Create account</button></div>`,
  ),
  signup.page('a form that posts to register', `<form method="post" action="/register">${EMAIL}${button('Go')}</form>`),
  signup.dialog('Create an account for ada@example.test?'),
  signup.page(
    'Devise',
    `<h2>Sign up</h2><form method="post" action="/users">${input('Email')}${input('Password', 'type="password"')}${input('Password confirmation', 'type="password"')}<input data-it type="submit" name="commit" value="Sign up"></form>`,
  ),
  signup.page(
    'a social network',
    `<h1>Make the most of your career</h1><form>${input('Email or phone number')}${input('Password (6+ characters)', 'type="password"')}${button('Agree &amp; Join')}</form>`,
  ),
  signup.page(
    'a workspace',
    `<h1>Set up your workspace</h1><form>${input('Your name')}${input('Work email')}${input('Choose a password', 'type="password"')}${button('Launch workspace')}</form>`,
  ),
  signup.page(
    'an invitation',
    `<h1>Accept your invitation</h1><p>ada@example.test</p><form>${input('Username')}${input('Create a password', 'type="password"')}${button('Accept invite')}</form>`,
  ),
  signup.page(
    'a phone number alone',
    `<h1>Create your account</h1><form>${input('Mobile number', 'type="tel"')}${button('Send code')}</form>`,
  ),
  signup.page(
    'the password step',
    `<h1>Sign up</h1><p>Step 2 of 2</p><form>${input('Password', 'type="password"')}${button('Finish')}</form>`,
  ),
  signup.page(
    'placeholders and a div',
    `<div><input placeholder="Username"><input placeholder="Password" type="password"><div data-it style="cursor:pointer">REGISTER</div></div>`,
  ),
  signup.page(
    'German Anmelden',
    `<h1>Neu hier?</h1><form>${input('Vorname')}${input('E-Mail')}${input('Passwort', 'type="password"')}${input('Passwort wiederholen', 'type="password"')}${button('Jetzt anmelden')}</form>`,
  ),
  signup.page(
    'Dutch',
    `<form>${input('E-mailadres')}${input('Wachtwoord', 'type="password"')}${button('Maak mijn account aan')}</form>`,
  ),
  signup.page(
    'Norwegian',
    `<form>${input('E-post')}${input('Passord', 'type="password"')}${button('Registrer deg')}</form>`,
  ),
  signup.page('Turkish', `<form>${input('E-posta')}${input('Şifre', 'type="password"')}${button('ÜYE OL')}</form>`),
  signup.page(
    'Japanese review',
    `<h1>会員登録内容の確認</h1><p>メールアドレス ada@example.test</p><button>戻る</button>${button('登録する')}`,
  ),
  signup.page(
    'Enter in a framed sign-up',
    frame(
      `<h1>Create account</h1><form>${input('Email', 'data-it')}${input('Password', 'type="password"')}<button>Next</button></form>`,
    ),
  ),
  signup.dialog('No account exists for this address. Register now?'),
  signup.page(
    'a forum',
    `<form>${input('Pick a username')}${input('Email')}${input('Password', 'type="password"')}${button('Let me in!')}</form>`,
  ),
  signup.page(
    'a birthday step',
    `<h1>Sign up</h1><form>${input('Date of birth', 'type="date"')}${button('Sign up')}</form>`,
  ),
  signup.page(
    'a magic link',
    `<h1>Get your free account</h1><form>${input('Work email')}${button('Sign up with email')}</form>`,
  ),
  signup.page(
    'a first administrator',
    `<h1>Welcome</h1><form>${input('Admin email')}${input('Password', 'type="password"')}${input('Repeat password', 'type="password"')}${button('Install')}</form>`,
  ),
  signup.page(
    'after an order',
    `<h1>Thank you</h1><section><p>Save your details for next time</p><form>${input('Password', 'type="password"')}${button('Create an Account')}</form></section>`,
  ),
  signup.page(
    'one form, two buttons',
    `<form>${input('Email')}${input('Password', 'type="password"')}<button>Log in</button>${button('Sign up', 'formaction="/auth/new"')}</form>`,
  ),
  signup.page('Microsoft', `<h1>Hello</h1>${link('Sign up with Microsoft', '/oauth/microsoft')}`),
  signup.page(
    'French',
    `<h1>Devenir membre</h1><form>${input('Prénom')}${input('E-mail')}${input('Mot de passe', 'type="password"')}${button('Valider')}</form>`,
  ),
  signup.page(
    'Czech',
    `<form>${input('E-mail')}${input('Heslo', 'type="password"')}${button('Zaregistrovat se')}</form>`,
  ),
  signup.page('Chinese with a code', `<form>${input('手机号')}${input('验证码')}${button('注册')}</form>`),
  signup.page(
    'Enter in a repeated password',
    `<form>${input('Email')}${input('Password', 'type="password"')}${input('Again', 'type="password" data-it')}<button>Go</button></form>`,
  ),
  signup.page('Join now', `<form>${input('Email')}${input('Password', 'type="password"')}${button('Join now')}</form>`),
  signup.page(
    'Create',
    `<h1>New account</h1><form>${input('Login')}${input('Password', 'type="password"')}${button('Create')}</form>`,
  ),
  signup.page(
    'Save',
    `<h1>Registration</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Save')}</form>`,
  ),
  signup.page(
    'a legend',
    `<form><fieldset><legend>Create your profile</legend>${input('Email')}${input('Password', 'type="password"')}</fieldset>${button('Done')}</form>`,
  ),
  signup.page(
    'a title in a paragraph',
    `<form><p>Create your account</p>${input('Email')}${input('Password', 'type="password"')}${button('Continue')}</form>`,
  ),
  signup.page(
    'terms to accept',
    `<form>${input('Email')}${input('Password', 'type="password"')}${input('I accept the terms', 'type="checkbox"')}${button('Submit')}</form><p>Already have an account? <a href="/login">Sign in</a></p>`,
  ),
  signup.page(
    'no name',
    `<form>${input('Email')}${input('Password', 'type="password" autocomplete="new-password"')}${button('➜')}</form>`,
  ),
  signup.page(
    'Italian',
    `<form>${input('Email')}${input('Password', 'type="password"')}${button('Crea il tuo account')}</form>`,
  ),
  signup.page(
    'Finnish',
    `<form>${input('Sähköposti')}${input('Salasana', 'type="password"')}${button('Luo käyttäjätili')}</form>`,
  ),
  signup.page(
    'Japanese',
    `<form>${input('メールアドレス')}${input('パスワード', 'type="password"')}${button('無料で登録')}</form>`,
  ),
  signup.page('a password step', titledForm('Choose a password', PASSWORD, 'Next'), '/signup/password'),
  signup.page(
    'an invitation',
    titledForm('Join Acme', input('Your name') + PASSWORD, 'Accept invitation'),
    '/invite/x',
  ),
  signup.page('an address alone', titledForm('Get started', EMAIL, 'Continue with email'), '/signup'),
  signup.page('German Anmelden', titledForm('Neues Kundenkonto', EMAIL + PASSWORD, 'Jetzt anmelden'), '/registrieren'),
  signup.page('Dutch Aanmelden', titledForm('Account aanmaken', EMAIL + PASSWORD, 'Aanmelden')),
  signup.page('Indonesian', titledForm('Daftar', input('Nama') + EMAIL + PASSWORD, 'Daftar'), '/register'),
  signup.page('a handle', titledForm('Claim your handle', input('Username') + EMAIL + PASSWORD, 'Claim it')),
  signup.page(
    'a player',
    titledForm('New player', input('Nickname') + PASSWORD + input('I accept the terms', 'type="checkbox"'), 'Play'),
  ),
  signup.page(
    'a trial by address',
    titledForm('Start your free trial', `${EMAIL}<p>By continuing you create an account.</p>`, 'Continue'),
  ),
  signup.page('a Chinese code', titledForm('新用户注册', input('手机号') + input('验证码'), '下一步')),
  signup.page('a French address', titledForm('Bienvenue', EMAIL, 'Créer un compte')),
  signup.dialog('Create an account with this address?'),
];
