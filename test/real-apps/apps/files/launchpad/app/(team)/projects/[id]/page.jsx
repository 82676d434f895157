import { notFound } from 'next/navigation';
import { currentUser } from '../../../../lib/session.js';
import { projectsOf } from '../../../../lib/store.js';
import { Settings } from './settings.jsx';

export default async function Project({ params }) {
  const { id } = await params;
  const project = projectsOf(await currentUser()).find((other) => other.id === id) ?? notFound();
  return <Settings project={project} />;
}
