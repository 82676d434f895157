import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import CreatableSelect from 'react-select/creatable';
import { asOptions, COLOURS, COUNTRIES, DEPOTS, showForm } from './form.jsx';

const findDepots = (query) =>
  new Promise((resolve) => setTimeout(resolve, 300, asOptions(DEPOTS.filter((name) => name.includes(query)))));

showForm(({ set }) => {
  const field = (label, Widget, props) => (
    <div>
      <label htmlFor={label}>{label}</label>
      <Widget
        inputId={label}
        {...props}
        onChange={(chosen) => set(label.toLowerCase(), props.isMulti ? chosen.map(({ value }) => value) : chosen.value)}
      />
    </div>
  );
  return (
    <>
      {field('Country', Select, { options: asOptions(COUNTRIES) })}
      {field('Origin', Select, { options: asOptions(COUNTRIES), isSearchable: false })}
      {field('Colours', Select, { options: asOptions(COLOURS), isMulti: true })}
      {field('Depot', AsyncSelect, { loadOptions: findDepots })}
      {field('Topic', CreatableSelect, { options: asOptions(['Sales']) })}
    </>
  );
});
