import { createHmac } from 'node:crypto';
import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';

export const USERS = ['admin', 'member'];

export const tokenOf = (user) => createHmac('sha256', process.env.APP_PASSWORD).update(user).digest('hex');

export async function currentUser() {
  const token = (await cookies()).get('session')?.value;
  return USERS.find((user) => tokenOf(user) === token) ?? redirect('/login');
}
