function f(e){let n=new URL(e,globalThis.location?.href);return n.pathname.endsWith("/")||(n.pathname+="/"),n}function d(e,n){
let t=e.kind==="thread"?"":e.url??"";if(/^https?:\/\//i.test(t))return t;if(/^(\.\.\/|\/(?![/\\\s]))/.test(t))return new URL(
t,n).href;let r=new URL(n);return r.search=new URLSearchParams({entry:e.id,...e.lang&&{lang:e.lang}}),r.hash=e.anchor||(e.
section?y(e.section):""),r.href}function y(e){return e.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var L={
400:"query",404:"unknown",409:"unknown",422:"query"};function c(e,n,t=L[n]??"unavailable"){return Object.assign(new Error(
e),{status:n,code:t})}var R=8e3,S=12e3,l=globalThis.location?1/0:5,w=[],p=0;function m(e,n={}){return h(e,n,R).catch(t=>{if(t.code!=="timeout")
throw t;return h(e,n,S)})}async function h(e,n,t){let r=new AbortController,s=setTimeout(function o(){let a=p+t-Date.now();
a>0?s=setTimeout(o,a):r.abort()},t);l--<=0&&await new Promise(o=>w.push(o));try{let o=await fetch(e,{...n,signal:r.signal}),
a=o.body.getReader(),i=[];for(let u=await a.read();!u.done;u=await a.read())i.push(u.value),p=Date.now();return{status:o.
status,json:await x(new Blob(i)).catch(()=>{})}}catch{throw r.signal.aborted?c(`${e} did not answer in time.`,void 0,"ti\
meout"):c(`${e} could not be reached.`,void 0,"offline")}finally{clearTimeout(s),l++,w.shift()?.()}}async function x(e){
let[n,t]=new Uint8Array(await e.slice(0,2).arrayBuffer()),r=n===31&&t===139;return new Response(r?e.stream().pipeThrough(
new DecompressionStream("gzip")):e).json()}async function j(e=new URL(".",import.meta.url)){let n=f(e);async function t(r,s={}){let o=new URL(r,n);for(let[u,g]of Object.
entries(s))for(let b of[g??[]].flat())o.searchParams.append(u,b);let{status:a,json:i}=await m(o);if(a===200&&i)return i;
throw i?.error?c(i.error,a):c(`${o} answered ${a}.`,a,"unavailable")}return{search:(r,s)=>t("api/search",{...s,q:r}),entry:r=>t(
`page/${encodeURIComponent(r)}`),tree:(r=[],s={})=>t("api/tree",{...s,category:r}),version:async()=>(await t("api/status")).
build,link:r=>d(r,n)}}export{j as open};
