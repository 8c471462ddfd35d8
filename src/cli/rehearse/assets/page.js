// The rehearsal's page puts the gateway's own script, which defines these two functions, in front of this one.
/* global drawWidget, openWindow */
const button = document.querySelector('button');
const opening = JSON.parse(button.dataset.opening);

function showError(error) {
  document.querySelector('[role=alert]').textContent = `The window did not open: ${error.code ?? ''} ${error.message}`;
}

button.addEventListener('click', () => openWindow(opening, location.origin + button.dataset.back).catch(showError));
if (document.querySelector('.widget')) await drawWidget(opening).catch(showError);
button.disabled = false;
