import { api } from '../api.js';
import { html } from '../html.js';
import { field } from '../parts.js';
import { navigate, session, toast } from '../shell.js';

export function signIn({ query }) {
  return {
    title: 'Sign in',
    body: html`<form class="panel narrow" data-submit="signIn">
      <h1>Sign in to Kiln</h1>
      ${field('Email', 'email', 'email', { type: 'email' })}
      ${field('Password', 'password', 'current-password', { type: 'password' })}
      <p role="alert"></p>
      <button>Sign in</button>
      <p class="muted">New here? <a href="/signup">Create an account</a></p>
    </form>`,
    actions: {
      async signIn(_, fields) {
        Object.assign(session, await api('POST', '/api/session', fields));
        const next = query.get('next') ?? '';
        navigate(/^\/\w/.test(next) ? next : '/');
      },
    },
  };
}

export function signUp() {
  return {
    title: 'Sign up',
    body: html`<form class="panel narrow" data-submit="signUp">
      <h1>Join Kiln</h1>
      ${field('Name', 'name', 'name')}
      ${field('Email', 'email', 'email', { type: 'email' })}
      ${field('Password', 'password', 'new-password', { type: 'password' })}
      <p role="alert"></p>
      <button>Create account</button>
    </form>`,
    actions: {
      async signUp(_, fields) {
        Object.assign(session, await api('POST', '/api/accounts', fields));
        navigate('/account');
        toast('Your account is ready');
      },
    },
  };
}

export function account() {
  return {
    title: 'Your account',
    body: html`<form class="panel narrow" data-submit="save">
        <h1>Your account</h1>
        <p class="muted">Signed in as ${session.user.email}</p>
        ${field('Display name', 'name', 'nickname', { value: session.user.name })}
        <p role="alert"></p>
        <button>Save</button>
      </form>
      <section class="panel narrow">
        <h2>Leaving?</h2>
        <p class="muted">This cannot be undone.</p>
        <button class="danger" data-click="deleteAccount">Delete account</button>
      </section>`,
    actions: {
      async save(form, fields) {
        Object.assign(session, await api('PATCH', '/api/account', fields));
        form.querySelector('[role=alert]').replaceChildren();
        toast('Your name has been saved');
      },
      async deleteAccount() {
        if (!confirm('Delete your account? This cannot be undone.')) return;
        Object.assign(session, await api('DELETE', '/api/account'));
        navigate('/');
        toast('Your account has been deleted');
      },
    },
  };
}
