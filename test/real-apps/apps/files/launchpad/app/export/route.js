import { currentUser } from '../../lib/session.js';
import { fault, projectsOf } from '../../lib/store.js';

export async function GET() {
  const rows = projectsOf(await currentUser()).map(
    ({ name, budget }) => `${name},${fault() === 'export' ? '' : budget}`,
  );
  return new Response(['\ufeffName,Budget', ...rows].join('\r\n'), {
    headers: { 'content-type': 'text/csv', 'content-disposition': 'attachment; filename="projects.csv"' },
  });
}
