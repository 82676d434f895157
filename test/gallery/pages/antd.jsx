import {
  AutoComplete,
  Cascader,
  DatePicker,
  Dropdown,
  Form,
  InputNumber,
  Radio,
  Rate,
  Segmented,
  Select,
  Slider,
  Switch,
  Tabs,
  TimePicker,
  TreeSelect,
} from 'antd';
import { asOptions, COLOURS, COUNTRIES, DEPOTS, showForm } from './form.jsx';

const PLACES = [
  { label: 'Europe', value: 'Europe', children: asOptions(['Oslo', 'Porto']) },
  { label: 'Asia', value: 'Asia', children: asOptions(['Seoul']) },
];

showForm(({ set }) => {
  const onValue = (name) => (value) => set(name, value);
  const onText = (name) => (_value, text) => set(name, text);
  const item = (label, widget) => (
    <Form.Item label={label} name={label}>
      {widget}
    </Form.Item>
  );
  return (
    <Form labelCol={{ span: 4 }}>
      <Tabs onChange={onValue('tab')} items={['General', 'Advanced'].map((key) => ({ key, label: key }))} />
      {item('Country', <Select options={asOptions(COUNTRIES)} onChange={onValue('country')} />)}
      {item('Depot', <Select options={asOptions(DEPOTS)} onChange={onValue('depot')} />)}
      {item('Backup', <Select showSearch options={asOptions(DEPOTS)} onChange={onValue('backup')} />)}
      {item('Colours', <Select mode="multiple" options={asOptions(COLOURS)} onChange={onValue('colours')} />)}
      {item('Town', <AutoComplete options={asOptions(['Leeds (LS1)', 'York (YO1)'])} onSelect={onValue('town')} />)}
      {item('Office', <Cascader options={PLACES} onChange={onValue('office')} />)}
      {item('Branch', <TreeSelect treeData={PLACES} treeDefaultExpandAll onChange={onValue('branch')} />)}
      {item('Seats', <InputNumber min={1} max={10} onChange={onValue('seats')} />)}
      {item('Volume', <Slider onChangeComplete={onValue('volume')} />)}
      {item('Age', <Slider range defaultValue={[20, 40]} onChangeComplete={onValue('age')} />)}
      {item('Alerts', <Switch onChange={onValue('alerts')} />)}
      {item('Service', <Rate onChange={onValue('service')} />)}
      {item(
        'Size',
        <Radio.Group
          optionType="button"
          options={['Small', 'Large']}
          onChange={({ target }) => set('size', target.value)}
        />,
      )}
      {item('Period', <Segmented options={['Daily', 'Weekly']} onChange={onValue('period')} />)}
      {item('Start', <DatePicker onChange={onText('start')} />)}
      {item('Holiday', <DatePicker disabledDate={(day) => day.day() === 0} onChange={onText('holiday')} />)}
      {item('Opens', <TimePicker format="HH:mm" onChange={onText('opens')} />)}
      {item('Meeting', <DatePicker showTime format="YYYY-MM-DD HH:mm" onChange={onText('meeting')} />)}
      {item('Trip', <DatePicker.RangePicker onChange={onText('trip')} />)}
      <Dropdown
        trigger={['contextMenu']}
        menu={{ items: [{ key: 'pinned', label: 'Pin' }], onClick: ({ key }) => set('file', key) }}
      >
        <p>report.pdf</p>
      </Dropdown>
    </Form>
  );
});
