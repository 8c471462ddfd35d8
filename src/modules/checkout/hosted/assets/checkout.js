// The hosted page's behaviour. The server decides everything; this opens the gateway's window and asks for news.
// The page puts the gateway's own script, which defines `openWindow`, in front of this one.
/* global drawWidget, openWindow */
const { token, stage } = document.body.dataset;
const texts = JSON.parse(document.body.dataset.texts);
const POLL_MS = { waiting: 2000, deposit: 5000 };

function address(path) {
  const url = new URL(`${token}${path}`, location.href);
  url.searchParams.set('lang', document.documentElement.lang);
  return url.href;
}

async function call(path, body) {
  const reply = await fetch(
    address(path),
    body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) },
  );
  const answer = reply.status === 204 ? null : await reply.json();
  if (reply.ok) return answer;
  const { detail, code, errors, notice } = answer;
  throw Object.assign(new Error(detail), { status: reply.status, code, notice, field: errors?.[0]?.field });
}

/** Keeps the form's button disabled while `submit` runs, and shows the message that it returns. */
function onSubmit(form, submit) {
  form?.addEventListener('submit', async (event) => {
    event.preventDefault();
    const button = form.querySelector('button');
    const notice = form.querySelector('.notice');
    button.disabled = true;
    notice.textContent = '';
    notice.textContent = (await submit(Object.fromEntries(new FormData(form)))) ?? '';
    button.disabled = false;
  });
}

/** Shows the fields that the chosen method needs. A disabled field is neither required nor sent. */
function askForDetails() {
  const card = document.querySelector('#customer');
  if (!card) return;
  const method = new FormData(card.closest('form')).get('method');
  for (const field of card.querySelectorAll('[data-methods]')) {
    field.hidden = field.querySelector('input').disabled = !field.dataset.methods.split(' ').includes(method);
  }
  card.hidden = !card.querySelector('input:enabled');
}
document.querySelector('#pay')?.addEventListener('change', askForDetails);
askForDetails();

const offeredInWidget = document.querySelector('#widget')?.dataset.offered.split(' ');
let drawing;

/** Draws the gateway's widget once. After a failure, the next click on the button tries again. */
function widget() {
  drawing ??= call('/window', { method: offeredInWidget[0] }).then(drawWidget);
  return drawing.catch((error) => {
    drawing = undefined;
    throw error;
  });
}

/** Undefined if the buyer chose a method that this order does not offer. */
async function methodInWidget() {
  const chosenMethods = await widget();
  return (await chosenMethods()).find((method) => offeredInWidget.includes(method));
}

if (offeredInWidget) {
  widget().catch((error) => {
    console.error(error);
    document.querySelector('#pay .notice').textContent = texts.unreachable;
  });
}

onSubmit(document.querySelector('#pay'), async ({ method: ticked, name, phone, email }) => {
  try {
    const method = offeredInWidget ? await methodInWidget() : ticked;
    if (!method) return texts.notOffered;
    // Asked at each click: since this page was drawn, the order may have been paid in another tab.
    const opened = await call('/window', { method, customer: { name, phone, email } });
    await openWindow(opened, address('/return'));
  } catch (error) {
    if (error.code === 'LINK_NOT_FOUND' || error.code === 'ORDER_NOT_PAYABLE') return location.reload();
    // A notice says that nothing was paid, so the server shows it only after asking the gateway about earlier visits.
    if (error.notice) return location.replace(`${address('')}&notice=${error.notice}`);
    if (error.field?.startsWith('customer')) return texts.checkDetails;
    if (error.forBuyer) return error.message;
    console.error(error);
    return texts.unreachable;
  }
});

onSubmit(document.querySelector('#complete'), async () => {
  try {
    location.replace((await call('/complete', {})).next);
  } catch (error) {
    return error.status === 404 ? location.reload() : texts.retry;
  }
});

onSubmit(document.querySelector('#receipt'), async (fields) => {
  try {
    await call('/cash-receipt', fields);
    location.reload();
  } catch (error) {
    return { VALIDATION_FAILED: texts.invalid, CASH_RECEIPT_EXISTS: texts.exists }[error.code] ?? texts.failed;
  }
});

for (const button of document.querySelectorAll('[data-copy]')) {
  // Browsers give the clipboard only to secure pages.
  button.hidden = !navigator.clipboard;
  button.addEventListener('click', async () => {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = texts.copied;
  });
}

async function poll() {
  try {
    // The page may be holding back a notice that the gateway has yet to bear out.
    const notice = new URLSearchParams(location.search).get('notice') ?? '';
    const progress = await call(`/progress?${new URLSearchParams({ notice })}`);
    if (progress.stage !== stage) return location.replace(progress.next);
  } catch (error) {
    if (error.status === 404) return location.reload();
  }
  setTimeout(poll, POLL_MS[stage]);
}
if (stage in POLL_MS) setTimeout(poll, POLL_MS[stage]);

// The back button can restore this page from memory, as it was before the buyer paid.
window.addEventListener('pageshow', (event) => event.persisted && location.reload());
