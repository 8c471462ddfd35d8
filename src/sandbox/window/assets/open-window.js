// The first part of each SDK stand-in.
const sandbox = new URL(document.currentScript.src).origin;

/** Resolves with the window's result, which has a `code` if it failed. After a redirect it never settles. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- the second part calls it
async function openWindow(gateway, request, kind = 'windows') {
  const reply = await fetch(`${sandbox}/sdk/${gateway}/${kind}`, { method: 'POST', body: JSON.stringify(request) });
  const opened = await reply.json();
  if (!reply.ok) return { code: opened.code ?? 'UNKNOWN', message: opened.message };
  if (opened.redirects) return new Promise(() => location.assign(sandbox + opened.path));

  const frame = Object.assign(document.createElement('iframe'), { src: sandbox + opened.path, title: 'Payment' });
  frame.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0; z-index: 2147483647';
  document.body.append(frame);
  return new Promise((resolve) => {
    addEventListener('message', function hear({ source, origin, data }) {
      if (source !== frame.contentWindow || origin !== sandbox) return;
      removeEventListener('message', hear);
      frame.remove();
      resolve(data);
    });
  });
}
