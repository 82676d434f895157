import {
  Autocomplete,
  Checkbox,
  FormControlLabel,
  ListItemText,
  Menu,
  MenuItem,
  Rating,
  Slider,
  Switch,
  Tab,
  Tabs,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
} from '@mui/material';
import { useState } from 'react';
import { COLOURS, COUNTRIES, DEPOTS, showForm } from './form.jsx';

showForm(({ values, set }) => {
  const [menu, setMenu] = useState();
  const onValue = (name) => (_event, value) => set(name, value);
  const onInput = (name) => (event) => set(name, event.target.value);
  const openMenu = (event) => {
    event.preventDefault();
    setMenu({ left: event.clientX, top: event.clientY });
  };
  return (
    <>
      <Tabs value={values.tab ?? 'General'} onChange={onValue('tab')}>
        <Tab label="General" value="General" />
        <Tab label="Advanced" value="Advanced" />
      </Tabs>
      <TextField label="Title" required onChange={onInput('title')} />
      <TextField label="Notes" multiline onChange={onInput('notes')} />
      <TextField label="Country" select value={values.country ?? ''} onChange={onInput('country')}>
        {COUNTRIES.map((name) => (
          <MenuItem key={name} value={name}>
            {name}
          </MenuItem>
        ))}
      </TextField>
      <TextField
        label="Colours"
        select
        value={values.colours ?? []}
        onChange={onInput('colours')}
        slotProps={{ select: { multiple: true, renderValue: (chosen) => chosen.join(', ') } }}
      >
        {COLOURS.map((name) => (
          <MenuItem key={name} value={name}>
            <Checkbox checked={values.colours?.includes(name) ?? false} />
            <ListItemText primary={name} />
          </MenuItem>
        ))}
      </TextField>
      <Autocomplete
        options={DEPOTS}
        onChange={onValue('depot')}
        renderInput={(props) => <TextField {...props} label="Depot" />}
      />
      <Autocomplete
        multiple
        options={COUNTRIES}
        onChange={onValue('markets')}
        renderInput={(props) => <TextField {...props} label="Markets" />}
      />
      <div>
        <p id="volume">Volume</p>
        <Slider aria-labelledby="volume" defaultValue={20} step={5} onChangeCommitted={onValue('volume')} />
      </div>
      <div>
        <p id="age">Age</p>
        <Slider aria-labelledby="age" defaultValue={[20, 40]} onChangeCommitted={onValue('age')} />
      </div>
      <Slider
        aria-label="Quality"
        step={null}
        defaultValue={0}
        onChangeCommitted={onValue('quality')}
        marks={[0, 30, 100].map((value) => ({ value }))}
        getAriaValueText={(value) => ({ 0: 'Low', 30: 'Medium', 100: 'High' })[value]}
      />
      <FormControlLabel label="Alerts" control={<Switch onChange={onValue('alerts')} />} />
      <div>
        <p>Service</p>
        <Rating name="service" onChange={onValue('service')} />
      </div>
      <ToggleButtonGroup exclusive aria-label="Alignment" value={values.alignment} onChange={onValue('alignment')}>
        <ToggleButton value="left">Left</ToggleButton>
        <ToggleButton value="right">Right</ToggleButton>
      </ToggleButtonGroup>
      <p onContextMenu={openMenu}>report.pdf</p>
      <Menu open={Boolean(menu)} onClose={() => setMenu()} anchorReference="anchorPosition" anchorPosition={menu}>
        <MenuItem
          onClick={() => {
            set('file', 'pinned');
            setMenu();
          }}
        >
          Pin
        </MenuItem>
      </Menu>
    </>
  );
});
