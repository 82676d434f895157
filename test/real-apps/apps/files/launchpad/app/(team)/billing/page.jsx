import { fault, load } from '../../../lib/store.js';
import { InvoicePeriod, Plan, Trial } from './parts.jsx';

const TRIAL_MS = 14 * 86_400_000;

export default function Billing() {
  return (
    <>
      <h1>Billing</h1>
      <Trial endsAt={Date.now() + (fault() === 'trial' ? 100 : 1) * TRIAL_MS} />
      <Plan ignoresErrors={fault() === 'payment'} shift={fault() === 'layout' ? 4 : 0} />
      <InvoicePeriod period={load().period} />
    </>
  );
}
