import { editor } from 'monaco-editor';
import { useEffect, useRef } from 'react';
import { showForm } from './form.jsx';

globalThis.MonacoEnvironment = { getWorker: () => new Worker('/editor-worker.js') };

function Editor({ onChange, ...options }) {
  const box = useRef();
  useEffect(() => {
    const made = editor.create(box.current, { language: 'python', ...options });
    made.onDidChangeModelContent(() => onChange(made.getValue()));
  }, []);
  return <div ref={box} style={{ height: 120, width: 700, border: '1px solid' }} />;
}

showForm(({ set }) => (
  <>
    <Editor ariaLabel="Script" value={'old = 1\nolder = 2'} onChange={(text) => set('script', text)} />
    <div>
      <h2>Hook</h2>
      <Editor editContext={false} value="old = 1" onChange={(text) => set('hook', text)} />
    </div>
    <Editor ariaLabel="Licence" readOnly value="fixed = True" onChange={(text) => set('licence', text)} />
  </>
));
