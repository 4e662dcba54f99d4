// Joins the background worker to the engine's thread, and frees the thread's memory when the worker lets go or dies.

const thread = new Worker("thread.js", { type: "module" });
const port = chrome.runtime.connect({ name: location.search.slice(1) });

port.onMessage.addListener((job) => thread.postMessage(job));
thread.onmessage = ({ data }) => port.postMessage(data);
thread.onerror = ({ message }) => port.postMessage({ crash: message || "its files are missing or damaged" });
port.onDisconnect.addListener(() => {
  thread.terminate();
  if (frameElement) frameElement.remove();
  else close();
});
