'use client';

import Link from 'next/link';
import { DropdownMenu } from 'radix-ui';

export function Menu({ label, links, className }) {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger className={className}>{label}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup">
          {Object.entries(links).map(([name, href]) => (
            <DropdownMenu.Item key={name} asChild>
              <Link href={href} style={{ display: 'block' }}>
                {name}
              </Link>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
