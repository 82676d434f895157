'use client';

import { AlertDialog, Switch } from 'radix-ui';
import { useState } from 'react';
import { toast } from 'sonner';
import { deleteProject, renameProject, shareProject } from '../../../../lib/actions.js';

export function Settings({ project: { id, name: stored, shared } }) {
  const [name, setName] = useState(stored);
  const rename = async (form) => {
    await renameProject(id, form.get('name'));
    setName(form.get('name'));
    toast('Project renamed');
  };
  return (
    <>
      <h1>{name}</h1>
      <form action={rename}>
        <label>
          Project name <input name="name" defaultValue={name} />
        </label>
        <button type="submit">Save</button>
      </form>
      <label htmlFor="shared">
        Share with members
        <Switch.Root id="shared" defaultChecked={shared} onCheckedChange={(isOn) => shareProject(id, isOn)} />
      </label>
      <AlertDialog.Root>
        <AlertDialog.Trigger>Delete project</AlertDialog.Trigger>
        <AlertDialog.Portal>
          <AlertDialog.Overlay className="overlay" />
          <AlertDialog.Content className="popup dialog">
            <AlertDialog.Title>Delete {name}?</AlertDialog.Title>
            <AlertDialog.Description>This cannot be undone.</AlertDialog.Description>
            <AlertDialog.Cancel>Cancel</AlertDialog.Cancel>
            <AlertDialog.Action onClick={() => deleteProject(id)}>Continue</AlertDialog.Action>
          </AlertDialog.Content>
        </AlertDialog.Portal>
      </AlertDialog.Root>
    </>
  );
}
