import { currentUser } from '../../../../lib/session.js';
import { change } from '../../../../lib/store.js';

export async function DELETE(_request, { params }) {
  const [{ id }] = await Promise.all([params, currentUser()]);
  change((data) => {
    data.projects = data.projects.filter((project) => project.id !== id);
  });
  return new Response(null, { status: 204 });
}
