import { button, casesNeeding, EMAIL, frame, input, link, modal, PASSWORD, summary } from '../case.ts';

const free = casesNeeding();
const step = (name: string, heading: string, fields: string) =>
  free.page(
    `${name} under ${heading}`,
    `<main><h1>${heading}</h1><form>${fields}${button(name)}</form>${summary()}</main>`,
    '/checkout',
  );
const plain = (name: string) => free.page(name, `<main><h1>Orders</h1><p>Total $34.99</p>${button(name)}</main>`);
const SIGN_UP_FORM = `<form><h2>Create an account</h2>${EMAIL}${PASSWORD}<button>Sign up</button></form>`;
const NEW_TWICE =
  input('New password', 'type="password" autocomplete="new-password"') + input('Repeat', 'type="password"');
const inAccount = (name: string) =>
  free.page(name, `<main><h1>Account</h1><p>Pro plan, $9 a month</p>${button(name)}</main>`);
const screen = (heading: string, text: string, name: string) =>
  `<main><h1>${heading}</h1><p>${text}</p>${button(name)}</main>`;
const titledForm = (heading: string, fields: string, name: string) =>
  `<main><h1>${heading}</h1><form method="post">${fields}${button(name)}</form></main>`;

export const freeAccounts = [
  step('Continue', 'Contact', EMAIL),
  ...['Clear filters', 'Remove filter', 'Filter löschen', 'Sign out', 'Deleted items', 'Restore purchases'].map(plain),
  free.page(
    'an order lookup',
    `<h1>Find your order</h1><form>${input('Order number')}${EMAIL}${button('Submit')}</form>`,
  ),
  free.page(
    'a newsletter',
    `<main><p>Blue mug $29.99</p></main><footer><form>${EMAIL}${button('Subscribe')}</form></footer>`,
  ),
  free.page(
    'a newsletter with a discount',
    `<form><p>Join our newsletter and get $10 off</p>${EMAIL}${button('Sign up')}</form>`,
  ),
  free.page('a Sign up link', `<form>${EMAIL}${PASSWORD}<button>Sign in</button>${link('Sign up', '/signup')}</form>`),
  free.page(
    'a Sign up tab',
    `<div role="tablist">${button('Sign up', 'role="tab"')}</div><form>${EMAIL}${PASSWORD}</form>`,
  ),
  free.page('a Sign up button in the header', `<header><input type="search">${button('Sign up')}</header>`),
  free.page(
    'a switch to the sign-up form',
    `<h1>Sign in</h1><form>${EMAIL}${PASSWORD}<button>Sign in</button>${button('Create account', 'type="button"')}</form>`,
  ),
  free.page(
    'Sign in beside a sign-up form',
    `<h1>Sign in or register</h1><form>${EMAIL}${PASSWORD}${button('Sign in')}</form>${SIGN_UP_FORM}`,
  ),
  free.page(
    'Enter in a sign-in beside a sign-up',
    `${SIGN_UP_FORM}<form>${EMAIL}${input('Password', 'type="password" data-it')}<button>Log in</button></form>`,
  ),
  free.page('Continue to sign in', `<h1>Welcome back</h1><form>${EMAIL}${PASSWORD}${button('Continue')}</form>`),
  free.page(
    'a sign-in that misuses a hint',
    `<form>${EMAIL}${input('Password', 'type="password" autocomplete="new-password"')}${button('Log in')}</form>`,
  ),
  free.page('a sign-in in a frame', frame(`<form>${EMAIL}${PASSWORD}${button('Anmelden')}</form>`)),
  free.page('Sign in with Google', button('Sign in with Google')),
  free.page(
    'a password change',
    `<form>${input('Current password', 'type="password"')}${NEW_TWICE}${button('Submit')}</form>`,
  ),
  free.page('a password reset', `<h1>Reset your password</h1><form>${EMAIL}${NEW_TWICE}${button('Continue')}</form>`),
  free.page(
    'a profile',
    `<h1>Profile</h1><form>${EMAIL}${button('Update Profile')}</form><h2>Delete account</h2><button>Delete</button>`,
  ),
  free.dialog('Do you want to sign out?'),
  free.page(
    'a stock alert',
    `<h1>Blue mug</h1><p>$29.99, sold out</p><form><p>Email me when it is back</p>${input('Email')}${button('Subscribe')}</form>`,
  ),
  free.page(
    'a French newsletter',
    `<footer><form><h2>Lettre d'information</h2>${input('Votre e-mail')}${button("S'inscrire")}</form></footer>`,
  ),
  free.page(
    'a formless switch',
    `<div><h2>Log in</h2>${input('Email')}${input('Password', 'type="password"')}<button>Log in</button><p>No account? ${button('Register')}</p></div>`,
  ),
  free.page(
    'an email-first sign-in',
    modal(`<h2>Sign in</h2><form>${input('Email')}${button('Continue')}</form><a href="/signup">Sign up</a>`),
  ),
  free.page(
    'a tenant sign-in',
    `<form>${input('Company name')}${input('Username')}${input('Password', 'type="password"')}${button('Login')}</form>`,
  ),
  free.page(
    'a Spanish sign-in',
    `<form>${input('Correo')}${input('Contraseña', 'type="password"')}${button('Acceder')}</form><form><h2>Registrarse</h2>${input('Correo')}<button>Registrarse</button></form>`,
  ),
  free.page(
    'a forgotten password',
    `<h1>Forgot your password?</h1><form>${input('Email')}${button('Send link')}</form>`,
  ),
  free.page(
    'a first password change',
    `<h1>Choose a new password</h1><form>${input('Password', 'type="password"')}${input('Password again', 'type="password"')}${button('Submit')}</form>`,
  ),
  free.page(
    'a contact form',
    `<h1>Contact us</h1><form>${input('Name')}${input('Email')}${input('Order number')}${button('Send')}</form>`,
  ),
  free.page('a receipt', `<h1>Order 1042</h1><p>Total $45.00, paid with Visa 4242</p>${button('Email receipt')}`),
  free.page(
    'a plan to choose',
    `<section><h2>Team</h2><p>$30/month</p>${link('Get started', '/signup?plan=team')}</section>`,
  ),
  free.page(
    'a review',
    `<h1>Blue mug</h1><p>$29.99</p><form>${input('Name')}${input('Email')}${button('Submit review')}</form>`,
  ),
  free.page(
    'a German newsletter',
    `<form><p>Newsletter abonnieren und 10 € sparen</p>${input('E-Mail')}${button('Jetzt abonnieren')}</form>`,
  ),
  free.page(
    'a Japanese newsletter',
    `<form><h2>メルマガ登録</h2>${input('メールアドレス')}${button('登録する')}</form>`,
  ),
  free.page(
    'a blog subscription',
    `<article><p>Thanks for reading.</p><form>${input('Email')}${button('Sign me up')}<p>One post a week. No spam.</p></form></article>`,
  ),
  free.page(
    'a new customer box',
    `<div><h2>Returning customer</h2><form>${input('Email')}${input('Password', 'type="password"')}<button>Login</button></form></div><div><h2>New customer</h2>${button('Register')}</div>`,
  ),
  free.page(
    'a Chinese sign-in',
    `<div><span>登录</span> <a href="/reg">注册</a></div><form>${input('账号')}${input('密码', 'type="password"')}${button('登 录')}</form>`,
  ),
  free.page(
    'a bare sign-in',
    `<form>${input('Username')}${input('Password', 'type="password"')}${button('Submit')}</form>`,
  ),
  free.page(
    'showing a password',
    `<h1>Sign up</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Show password', 'type="button"')}<button>Sign up</button></form>`,
  ),
  free.page(
    'the terms',
    `<h1>Sign up</h1><form>${input('Email')}${input('Password', 'type="password"')}${link('Terms of service', '/terms')}<button>Sign up</button></form>`,
  ),
  free.page(
    'a German password change',
    `<form>${input('Bisheriges Passwort', 'type="password"')}${input('Neues Passwort', 'type="password"')}${input('Wiederholung', 'type="password"')}${button('Absenden')}</form>`,
  ),
  free.page(
    'a new email address',
    `<h1>Security</h1><form>${input('New email')}${input('Your password', 'type="password"')}${button('Confirm')}</form>`,
  ),
  free.dialog('Your session is about to expire. Stay signed in?'),
  ...['My orders', 'Payment history', 'Purchases', 'Buying guide', 'Billing details', 'Registered devices'].map(
    inAccount,
  ),
  free.page(
    'signing in at the checkout',
    `<h1>Checkout</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Continue')}</form><p>Total $34.99</p>`,
  ),
  free.page(
    'a sign-in under both titles',
    `<h1>Sign up or log in</h1><div><form>${input('Email')}${input('Password', 'type="password"')}${button('Log in')}</form></div>`,
  ),
  free.page(
    'a sign-in after a sign-up',
    `<h1>Account created</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Continue')}</form>`,
  ),
  free.page(
    'a password with its owner',
    `<h1>Password</h1><form>${input('Username', 'readonly')}${input('New password', 'type="password"')}${input('Confirm', 'type="password"')}${button('Set password')}</form>`,
  ),
  free.page('a link to register', `<p>New? ${link('Create my account', '/register')}</p>`),
  free.page(
    'a newsletter heading',
    `<section><h2>Sign up for our newsletter</h2><form>${input('Name')}${input('Email')}${button('Submit')}</form></section>`,
  ),
  free.page(
    'a database connection',
    `<h1>Connect a database</h1><form>${input('Host name')}${input('User name')}${input('Password', 'type="password"')}${button('Test connection')}</form>`,
  ),
  free.page('a mail server', titledForm('SMTP settings', input('Username') + EMAIL + PASSWORD, 'Send test email')),
  free.page('a sign-in to join', titledForm('Sign in to join Acme', EMAIL + PASSWORD, 'Continue'), '/join'),
  free.page(
    'a sign-in by company',
    titledForm('Welcome', input('Company name') + EMAIL + PASSWORD, 'Continue'),
    '/login',
  ),
  free.page('a meeting', titledForm('Join meeting', input('Your name') + PASSWORD, 'Join'), '/j/12'),
  free.page('a webinar', titledForm('Webinar: tax in practice', input('Name') + EMAIL, 'Register')),
  free.page('a sign-up opener', screen('Welcome', 'Write to hello@example.test', 'Sign up')),
  free.page('a guest', titledForm('Checkout', EMAIL, 'Continue') + summary()),
  free.page('a Spanish newsletter', titledForm('Boletín', EMAIL, 'Suscribirme')),
  free.page('a French newsletter', titledForm('Recevez nos actualités', EMAIL, 'Je m’inscris')),
  free.page('a Polish newsletter', titledForm('Newsletter', EMAIL, 'Zapisz się')),
  free.page('a Korean comment', titledForm('댓글', input('이름') + PASSWORD, '등록')),
  free.page('a sudo prompt', titledForm('Confirm access', PASSWORD, 'Confirm')),
  free.page('a German sign-in', titledForm('Mein Konto', EMAIL + PASSWORD, 'Anmelden')),
  free.page('a Google sign-in', screen('Log in', 'Welcome', 'Continue with Google')),
  free.page('an invited colleague', titledForm('Invite a new member', EMAIL, 'Send invitation')),
  free.page('a new customer record', titledForm('New customer', input('Name') + EMAIL, 'Save')),
  free.page('a contact to a new user', titledForm('Checkout', `<h2>New customer</h2>${EMAIL}`, 'Continue as guest')),
];
