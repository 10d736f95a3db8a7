function f(e){let n=new URL(e,globalThis.location?.href);return n.pathname.endsWith("/")||(n.pathname+="/"),n}function l(e,n){
let r=e.kind==="thread"?"":e.url??"";if(/^https?:\/\//i.test(r))return r;if(/^(\.\.\/|\/(?![/\\\s]))/.test(r))return new URL(
r,n).href;let t=new URL(n);return t.search=new URLSearchParams({entry:e.id,...e.lang&&{lang:e.lang}}),t.hash=e.anchor??"",
t.href}var y={400:"query",404:"unknown",409:"unknown",422:"query"};function c(e,n,r=y[n]??"unavailable"){return Object.assign(
new Error(e),{status:n,code:r})}var R=8e3,S=12e3,d=globalThis.location?1/0:5,h=[],w=0;function m(e,n={}){return p(e,n,R).catch(r=>{if(r.code!=="timeout")
throw r;return p(e,n,S)})}async function p(e,n,r){let t=new AbortController,s=setTimeout(function o(){let a=w+r-Date.now();
a>0?s=setTimeout(o,a):t.abort()},r);d--<=0&&await new Promise(o=>h.push(o));try{let o=await fetch(e,{...n,signal:t.signal}),
a=o.body.getReader(),i=[];for(let u=await a.read();!u.done;u=await a.read())i.push(u.value),w=Date.now();return{status:o.
status,json:await L(new Blob(i)).catch(()=>{})}}catch{throw t.signal.aborted?c(`${e} did not answer in time.`,void 0,"ti\
meout"):c(`${e} could not be reached.`,void 0,"offline")}finally{clearTimeout(s),d++,h.shift()?.()}}async function L(e){
let[n,r]=new Uint8Array(await e.slice(0,2).arrayBuffer()),t=n===31&&r===139;return new Response(t?e.stream().pipeThrough(
new DecompressionStream("gzip")):e).json()}async function A(e=new URL(".",import.meta.url)){let n=f(e);async function r(t,s={}){let o=new URL(t,n);for(let[u,b]of Object.
entries(s))for(let g of[b??[]].flat())o.searchParams.append(u,g);let{status:a,json:i}=await m(o);if(a===200&&i)return i;
throw i?.error?c(i.error,a):c(`${o} answered ${a}.`,a,"unavailable")}return{search:(t,s)=>r("api/search",{...s,q:t}),entry:t=>r(
`page/${encodeURIComponent(t)}`),tree:(t=[],s={})=>r("api/tree",{...s,category:t}),link:t=>l(t,n)}}export{A as open};
