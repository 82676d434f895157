import { DatePicker, DateTimePicker, LocalizationProvider, TimePicker } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import dayjs from 'dayjs';
import { showForm } from './form.jsx';

showForm(({ set }) => {
  const onChange = (name, format) => (value) => set(name, value?.format(format));
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DatePicker label="Start" onChange={onChange('start', 'YYYY-MM-DD')} />
      <DatePicker
        label="End"
        format="DD.MM.YYYY"
        defaultValue={dayjs('2031-01-31')}
        onChange={onChange('end', 'YYYY-MM-DD')}
      />
      <DatePicker label="Launch" format="MMMM D, YYYY" onChange={onChange('launch', 'YYYY-MM-DD')} />
      <DatePicker label="Review" defaultValue={dayjs('2031-01-15')} onChange={onChange('review', 'YYYY-MM-DD')} />
      <TimePicker label="Opens" onChange={onChange('opens', 'HH:mm')} />
      <DateTimePicker label="Meeting" onChange={onChange('meeting', 'YYYY-MM-DD HH:mm')} />
      <DatePicker label="Signed" readOnly defaultValue={dayjs('2031-01-15')} />
    </LocalizationProvider>
  );
});
