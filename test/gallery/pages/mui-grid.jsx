import { DataGrid } from '@mui/x-data-grid';
import { useMemo } from 'react';
import { PROJECTS, showForm, WEEKS } from './form.jsx';

const ROWS = PROJECTS.slice(0, 100);

showForm(({ set }) => {
  const columns = useMemo(
    () => [
      { field: 'name', headerName: 'Name', width: 140 },
      { field: 'hours', headerName: 'Hours', type: 'number', editable: true },
      {
        field: 'stage',
        headerName: 'Stage',
        type: 'singleSelect',
        valueOptions: ['Planned', 'Active'],
        editable: true,
        width: 140,
      },
      ...WEEKS.map((field) => ({ field })),
      {
        field: 'open',
        headerName: 'Details',
        renderCell: ({ row }) => (
          <button type="button" onClick={() => set('opened', row.name)}>
            Open
          </button>
        ),
        width: 160,
      },
    ],
    [],
  );
  return (
    <div style={{ height: 420, width: 760 }}>
      <DataGrid
        rows={ROWS}
        columns={columns}
        checkboxSelection
        disableRowSelectionOnClick
        onRowSelectionModelChange={({ ids }) => set('selected', [...ids])}
        onSortModelChange={([sort]) => set('sorted', sort?.field)}
        processRowUpdate={(row) => {
          set(row.name, `${row.hours} ${row.stage}`);
          return row;
        }}
      />
    </div>
  );
});
