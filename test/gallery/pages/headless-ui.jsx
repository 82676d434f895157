import {
  Combobox,
  ComboboxInput,
  ComboboxOption,
  ComboboxOptions,
  Field,
  Label,
  Listbox,
  ListboxButton,
  ListboxOption,
  ListboxOptions,
  Radio,
  RadioGroup,
  Switch,
  Tab,
  TabGroup,
  TabList,
} from '@headlessui/react';
import { useState } from 'react';
import { COLOURS, COUNTRIES, DEPOTS, showForm } from './form.jsx';

const POPUP = { background: 'white', border: '1px solid', width: 200, '--anchor-max-height': '200px' };

showForm(({ values, set }) => {
  const [query, setQuery] = useState('');
  const onValue = (name) => (value) => set(name, value);
  const listbox = (label, name, options, empty) => (
    <Field>
      <Label>{label}</Label>
      <Listbox multiple={Array.isArray(empty)} value={values[name] ?? empty} onChange={onValue(name)}>
        <ListboxButton>{String(values[name] ?? 'Choose')}</ListboxButton>
        <ListboxOptions anchor="bottom start" style={POPUP}>
          {options.map((option) => (
            <ListboxOption key={option} value={option}>
              {option}
            </ListboxOption>
          ))}
        </ListboxOptions>
      </Listbox>
    </Field>
  );
  return (
    <>
      <TabGroup onChange={onValue('tab')}>
        <TabList>
          <Tab>General</Tab>
          <Tab>Advanced</Tab>
        </TabList>
      </TabGroup>
      {listbox('Country', 'country', COUNTRIES, '')}
      {listbox('Colours', 'colours', COLOURS, [])}
      <Field>
        <Label>Depot</Label>
        <Combobox
          value={values.depot ?? null}
          onChange={onValue('depot')}
          virtual={{ options: DEPOTS.filter((name) => name.includes(query)) }}
        >
          <ComboboxInput onChange={({ target }) => setQuery(target.value)} />
          <ComboboxOptions anchor="bottom start" style={{ ...POPUP, height: 200 }}>
            {({ option }) => <ComboboxOption value={option}>{option}</ComboboxOption>}
          </ComboboxOptions>
        </Combobox>
      </Field>
      <Field>
        <Label>Alerts</Label>
        <Switch style={{ width: 40, height: 20 }} onChange={onValue('alerts')} />
      </Field>
      <RadioGroup aria-label="Size" onChange={onValue('size')}>
        {['Small', 'Large'].map((name) => (
          <Field key={name}>
            <Radio value={name} style={{ display: 'inline-block', width: 16, height: 16, border: '1px solid' }} />
            <Label>{name}</Label>
          </Field>
        ))}
      </RadioGroup>
    </>
  );
});
