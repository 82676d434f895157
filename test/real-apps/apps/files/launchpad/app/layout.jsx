import { Toaster } from 'sonner';
import './styles.css';

export const metadata = { title: 'Launchpad', icons: 'data:,' };
export const dynamic = 'force-dynamic';

export default function RootLayout({ children }) {
  return (
    <html lang="en">
      <body>
        {children}
        <Toaster />
      </body>
    </html>
  );
}
