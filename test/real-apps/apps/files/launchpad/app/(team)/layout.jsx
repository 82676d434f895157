import Link from 'next/link';
import { currentUser } from '../../lib/session.js';
import { fault } from '../../lib/store.js';
import { Menu } from './menu.jsx';

export default async function TeamLayout({ children }) {
  const user = await currentUser();
  return (
    <>
      <header>
        <strong>Launchpad</strong>
        <Link className="wide" href="/projects">
          Projects
        </Link>
        <Menu className="wide" label="Account" links={{ Billing: '/billing' }} />
        <Menu
          className="narrow"
          label="Menu"
          links={{ Projects: '/projects', Billing: fault() === 'phone' ? '/projects' : '/billing' }}
        />
        <span>Signed in as {user}</span>
      </header>
      <main>{children}</main>
    </>
  );
}
