'use client';

import { Select } from 'radix-ui';
import { useEffect, useState } from 'react';
import { setInvoicePeriod } from '../../../lib/actions.js';

export function Trial({ endsAt }) {
  const [days, setDays] = useState();
  useEffect(() => setDays(Math.round((endsAt - Date.now()) / 86_400_000)), [endsAt]);
  return (
    <p>{days === undefined ? '\u00a0' : days > 0 ? `${days} days of your trial are left.` : 'Your trial has ended.'}</p>
  );
}

export function Plan({ ignoresErrors, shift }) {
  const [message, setMessage] = useState('');
  const pay = async () => {
    const { ok } = await fetch('/api/pay', { method: 'POST' });
    setMessage(ok || ignoresErrors ? 'Welcome to Business.' : 'Payments are down. Try again later.');
  };
  return (
    <section className="card" aria-label="Business plan">
      <h2>
        Business <span className="live" />
      </h2>
      <p>$150 a month</p>
      <button type="button" onClick={pay} style={{ marginLeft: shift }}>
        Switch to Business
      </button>
      <p role="status">{message}</p>
    </section>
  );
}

export function InvoicePeriod({ period }) {
  return (
    <section>
      <h2>Statements</h2>
      <label htmlFor="period">Send statements</label>
      <Select.Root defaultValue={period} onValueChange={(value) => setInvoicePeriod(value)}>
        <Select.Trigger id="period">
          <Select.Value />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content className="popup" position="popper">
            {['Monthly', 'Quarterly', 'Yearly'].map((name) => (
              <Select.Item key={name} value={name}>
                <Select.ItemText>{name}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    </section>
  );
}
