import { Checkbox, ContextMenu, DropdownMenu, RadioGroup, Select, Slider, Switch, Tabs } from 'radix-ui';
import { DEPOTS, showForm } from './form.jsx';

const BOX = { width: 24, height: 24 };
const POPUP = { background: 'white', border: '1px solid', padding: 8, maxHeight: 240 };
const TRACK = { position: 'relative', display: 'flex', height: 20, background: 'silver' };
const THUMB = { display: 'block', width: 20, height: 20, background: 'navy' };

showForm(({ set }) => {
  const onValue = (name) => (value) => set(name, value);
  return (
    <form style={{ display: 'grid', gap: 20 }}>
      <Tabs.Root defaultValue="General" onValueChange={onValue('tab')}>
        <Tabs.List>
          <Tabs.Trigger value="General">General</Tabs.Trigger>
          <Tabs.Trigger value="Advanced">Advanced</Tabs.Trigger>
        </Tabs.List>
      </Tabs.Root>
      <div>
        <label htmlFor="depot">Depot</label>
        <Select.Root onValueChange={onValue('depot')}>
          <Select.Trigger id="depot">
            <Select.Value placeholder="Choose" />
          </Select.Trigger>
          <Select.Portal>
            <Select.Content position="popper" style={POPUP}>
              <Select.Viewport>
                {DEPOTS.slice(0, 60).map((name) => (
                  <Select.Item key={name} value={name}>
                    <Select.ItemText>{name}</Select.ItemText>
                  </Select.Item>
                ))}
              </Select.Viewport>
            </Select.Content>
          </Select.Portal>
        </Select.Root>
      </div>
      <div>
        <label htmlFor="volume">Volume</label>
        <Slider.Root
          id="volume"
          style={TRACK}
          defaultValue={[0.2]}
          max={1}
          step={0.05}
          onValueCommit={onValue('volume')}
        >
          <Slider.Thumb style={THUMB} />
        </Slider.Root>
      </div>
      <Slider.Root
        aria-label="Distance"
        style={TRACK}
        defaultValue={[100, 200]}
        max={2000}
        onValueCommit={onValue('distance')}
      >
        <Slider.Thumb style={THUMB} />
        <Slider.Thumb style={THUMB} />
      </Slider.Root>
      <div>
        <label htmlFor="alerts">Alerts</label>
        <Switch.Root id="alerts" style={BOX} onCheckedChange={onValue('alerts')} />
      </div>
      <div>
        <Checkbox.Root id="digest" style={BOX} onCheckedChange={onValue('digest')} />
        <label htmlFor="digest">Weekly digest</label>
      </div>
      <RadioGroup.Root aria-label="Size" onValueChange={onValue('size')}>
        {['Small', 'Large'].map((name) => (
          <div key={name}>
            <RadioGroup.Item id={name} value={name} style={BOX} />
            <label htmlFor={name}>{name}</label>
          </div>
        ))}
      </RadioGroup.Root>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>View</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content style={POPUP}>
            <DropdownMenu.CheckboxItem checked={false} onCheckedChange={onValue('ruler')}>
              Ruler
            </DropdownMenu.CheckboxItem>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <ContextMenu.Root>
        <ContextMenu.Trigger>report.pdf</ContextMenu.Trigger>
        <ContextMenu.Portal>
          <ContextMenu.Content style={POPUP}>
            <ContextMenu.Sub>
              <ContextMenu.SubTrigger>Move to</ContextMenu.SubTrigger>
              <ContextMenu.Portal>
                <ContextMenu.SubContent style={POPUP}>
                  <ContextMenu.Item onSelect={() => set('file', 'Drafts')}>Drafts</ContextMenu.Item>
                </ContextMenu.SubContent>
              </ContextMenu.Portal>
            </ContextMenu.Sub>
            <ContextMenu.Item onSelect={() => fetch('/files/1', { method: 'POST' })}>Delete</ContextMenu.Item>
          </ContextMenu.Content>
        </ContextMenu.Portal>
      </ContextMenu.Root>
    </form>
  );
});
