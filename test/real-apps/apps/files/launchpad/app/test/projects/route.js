import { randomUUID } from 'node:crypto';
import { currentUser } from '../../../lib/session.js';
import { change } from '../../../lib/store.js';

export async function POST(request) {
  await currentUser();
  const project = { budget: 0, ...(await request.json()), id: randomUUID() };
  change((data) => data.projects.push(project));
  return Response.json({ project }, { status: 201 });
}
