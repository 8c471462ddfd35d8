const CONTROLS = 'button, a, .mantine-Overlay-root';

/**
 * Makes a double click count once. Its second click would submit a form again, or land on whatever the first has put
 * under the pointer: a dialog's confirming button, or the backdrop that closes one which shows a secret. A button that
 * stays in its place, such as that for the next page, can still be clicked in quick succession.
 */
export function tameDoubleClicks(): void {
  let first: Element | null = null;
  const judge = (event: MouseEvent): void => {
    const control = (event.target as Element).closest(CONTROLS);
    if (event.detail <= 1) first = control;
    else if (control && (control !== first || control.matches('[type=submit], [download]'))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', judge, { capture: true });
}
