'use client';

import { useActionState } from 'react';
import { signIn } from '../../lib/actions.js';

export default function Login() {
  const [error, action, isPending] = useActionState(signIn);
  return (
    <main>
      <h1>Sign in to Launchpad</h1>
      <form action={action}>
        <label>
          Email (required) <input name="email" type="email" required />
        </label>
        <label>
          Password (required) <input name="password" type="password" required />
        </label>
        <button type="submit" disabled={isPending}>
          Sign in
        </button>
        {error && <p role="alert">{error}</p>}
      </form>
    </main>
  );
}
