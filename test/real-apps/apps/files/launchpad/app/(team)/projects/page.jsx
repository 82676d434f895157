import Link from 'next/link';
import { currentUser } from '../../../lib/session.js';
import { fault, money, projectsOf } from '../../../lib/store.js';

export default async function Projects({ searchParams }) {
  const projects = projectsOf(await currentUser());
  const byBudget = (one, other) =>
    fault() === 'sorting' ? String(one.budget).localeCompare(String(other.budget)) : one.budget - other.budget;
  if ((await searchParams).sort === 'budget') projects.sort(byBudget);
  const total = projects.reduce((sum, { budget }) => sum + (fault() === 'total' ? Math.floor(budget) : budget), 0);
  return (
    <>
      <h1>Projects</h1>
      <table>
        <thead>
          <tr>
            <th>Name</th>
            <th>
              <Link href="/projects?sort=budget">Budget</Link>
            </th>
          </tr>
        </thead>
        <tbody>
          {projects.map(({ id, name, budget }) => (
            <tr key={id}>
              <td>
                <Link href={`/projects/${id}`}>{name}</Link>
              </td>
              <td>{money(budget)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th>Total</th>
            <td>{money(total)}</td>
          </tr>
        </tfoot>
      </table>
      <a href="/export">Export CSV</a>
    </>
  );
}
