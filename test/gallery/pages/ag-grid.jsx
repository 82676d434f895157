import { AllCommunityModule, ModuleRegistry } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useMemo } from 'react';
import { PROJECTS, showForm, WEEKS } from './form.jsx';

ModuleRegistry.registerModules([AllCommunityModule]);
const SELECTION = { mode: 'multiRow', enableClickSelection: true, checkboxes: false, headerCheckbox: false };

showForm(({ set }) => {
  const columns = useMemo(
    () => [
      { field: 'name', pinned: 'left', width: 140 },
      { field: 'hours', editable: true, width: 100 },
      {
        field: 'stage',
        editable: true,
        cellEditor: 'agSelectCellEditor',
        cellEditorParams: { values: ['Planned', 'Active'] },
        width: 140,
      },
      ...WEEKS.map((field) => ({ field, width: 100 })),
      {
        headerName: 'Details',
        cellRenderer: ({ data }) => (
          <button type="button" onClick={() => set('opened', data.name)}>
            Open
          </button>
        ),
      },
    ],
    [],
  );
  return (
    <div style={{ height: 420, width: 760 }}>
      <AgGridReact
        rowData={PROJECTS}
        columnDefs={columns}
        rowSelection={SELECTION}
        onSelectionChanged={({ api }) =>
          set(
            'selected',
            api.getSelectedRows().map(({ id }) => id),
          )
        }
        onCellValueChanged={({ data }) => set(data.name, `${data.hours} ${data.stage}`)}
      />
    </div>
  );
});
