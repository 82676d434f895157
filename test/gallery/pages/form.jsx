import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Toaster, toast } from 'sonner';

/** Shows the widgets above a Save button, which sends the server what they have reported. */
export function showForm(Widgets) {
  function Form() {
    const [values, setValues] = useState({});
    const set = (name, value) => setValues((before) => ({ ...before, [name]: value }));
    const share = () => fetch('/shared', { method: 'POST' }).then(() => toast('Saved and shared'));
    const save = async () => {
      await fetch('/values', { method: 'POST', body: JSON.stringify(values) });
      toast.success('Saved', { action: { label: 'Share', onClick: share } });
    };
    return (
      <main style={{ display: 'grid', gap: 20, width: 760, padding: '20px 20px 200px' }}>
        <Widgets values={values} set={set} />
        <button type="button" onClick={save}>
          Save
        </button>
        <Toaster />
      </main>
    );
  }
  createRoot(document.getElementById('root')).render(<Form />);
}

export const COUNTRIES = ['France', 'Germany', 'Ghana', 'Guinea', 'Guinea-Bissau', 'Norway'];
export const COLOURS = ['Red', 'Green', 'Blue', 'Dark blue'];
export const DEPOTS = Array.from({ length: 200 }, (_, index) => `Depot ${index}`);
export const asOptions = (labels) => labels.map((label) => ({ label, value: label }));

/** For the grids: more rows and columns than are drawn at once. */
export const WEEKS = Array.from({ length: 20 }, (_, index) => `Week ${index + 1}`);
export const PROJECTS = Array.from({ length: 120 }, (_, id) => ({
  id,
  name: `Project ${id}`,
  hours: 1000 + id,
  stage: 'Planned',
  ...Object.fromEntries(WEEKS.map((week) => [week, 'idle'])),
}));
