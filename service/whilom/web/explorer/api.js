// Calls the service over the Connect protocol, with this browser's credential.

class Refusal extends Error {
  constructor(message, reason = "") {
    super(message);
    this.reason = reason.replace("ERROR_REASON_", "");
  }
}

// A token lasts as long as the tab. A ticket dies with its `whilom ui`, so other tabs may share it.
export const credential = {
  get: () => sessionStorage.getItem("token") ?? localStorage.getItem("ticket"),
  setToken: (token) => sessionStorage.setItem("token", token),
  setTicket(ticket) {
    this.forget();
    localStorage.setItem("ticket", ticket);
  },
  forget() {
    sessionStorage.removeItem("token");
    localStorage.removeItem("ticket");
  },
};

export async function call(rpc, request, signal) {
  const token = credential.get();
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const sent = { method: "POST", headers, body: JSON.stringify(request), signal };
  const response = await fetch(`whilom.v1.WhilomService/${rpc}`, sent).catch(() => {
    throw new Refusal("the explorer's server does not answer; start it again, and reload");
  });
  if (response.ok) return response.json();
  const { message } = await response.json().catch(() => ({ message: `the server answered ${response.status}` }));
  const refusal = new Refusal(message, response.headers.get("whilom-reason") ?? "");
  if (refusal.reason === "UNAUTHENTICATED") dispatchEvent(new CustomEvent("unauthenticated", { detail: message }));
  throw refusal;
}
