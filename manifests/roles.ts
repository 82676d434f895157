import { nearest, text } from './fields.ts';

/** The ARIA roles, followed by Greenroom's own: frame, label and text. */
const ROLES =
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
  comment complementary contentinfo definition deletion dialog document emphasis feed figure form generic grid gridcell group
  heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem menuitemcheckbox
  menuitemradio meter navigation note option paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar
  search searchbox separator slider spinbutton status strong subscript suggestion superscript switch tab table tablist
  tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem frame label text`.split(/\s+/);

export const knownRole = text
  .transform((role) => role.toLowerCase())
  .refine((role) => ROLES.includes(role) || /^(doc|graphics)-/.test(role), {
    error: ({ input }) => `"${input}" is not an ARIA role. Did you mean "${nearest(String(input), ROLES)}"?`,
  });
