// Runs in a window that the SDK opened as a frame, once the buyer is done.
const { opener: shop, result } = document.currentScript.dataset;
parent.postMessage(JSON.parse(result), shop);
