import { currentUser } from '../../../lib/session.js';
import { change } from '../../../lib/store.js';

export async function POST() {
  await currentUser();
  return Response.json(change((data) => ({ payments: ++data.payments })));
}
