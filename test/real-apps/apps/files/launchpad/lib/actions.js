'use server';

import { revalidatePath } from 'next/cache';
import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { currentUser, tokenOf, USERS } from './session.js';
import { change, fault } from './store.js';

export async function signIn(_previous, form) {
  const user = USERS.find((name) => `${name}@example.test` === form.get('email'));
  if (!user || form.get('password') !== process.env.APP_PASSWORD) return 'Wrong email or password.';
  (await cookies()).set('session', tokenOf(user), { httpOnly: true });
  redirect('/projects');
}

/** Under its fault, an action answers as usual and stores nothing. */
async function save(feature, edit) {
  await currentUser();
  if (fault() === feature) return;
  change(edit);
  revalidatePath('/', 'layout');
}

const editing = (id, fields) => (data) =>
  Object.assign(
    data.projects.find((project) => project.id === id),
    fields,
  );

export async function renameProject(id, name) {
  await save('renaming', editing(id, { name }));
}

export async function shareProject(id, shared) {
  await save('sharing', editing(id, { shared }));
}

export async function setInvoicePeriod(period) {
  await save('invoicing', (data) => Object.assign(data, { period }));
}

export async function deleteProject(id) {
  await save('deleting', (data) => {
    data.projects = data.projects.filter((project) => project.id !== id);
  });
  redirect('/projects');
}
