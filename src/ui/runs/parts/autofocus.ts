/** A ref for the field that a dialog opens on. React's own `autoFocus` acts too early, while the dialog is shut. */
export function autofocus(field: HTMLElement | null): void {
  if (field !== null) field.autofocus = true;
}
