function Nt(n){let t=new URL(n,globalThis.location?.href);return t.pathname.endsWith("/")||(t.pathname+="/"),t}function Lt(n,t){
let e=n.kind==="thread"?"":n.url??"";if(/^https?:\/\//i.test(e))return e;if(/^(\.\.\/|\/(?![/\\\s]))/.test(e))return new URL(
e,t).href;let s=new URL(t);return s.search=new URLSearchParams({entry:n.id,...n.lang&&{lang:n.lang}}),s.hash=n.anchor||(n.
section?Ee(n.section):""),s.href}function Ee(n){return n.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var be={
400:"query",404:"unknown",409:"unknown",422:"query"};function O(n,t,e=be[t]??"unavailable"){return Object.assign(new Error(
n),{status:t,code:e})}var Te=8e3,Me=12e3,At=globalThis.location?1/0:5,Rt=[],Ct=0;function kt(n,t={}){return jt(n,t,Te).catch(e=>{if(e.code!=="\
timeout")throw e;return jt(n,t,Me)})}async function jt(n,t,e){let s=new AbortController,r=setTimeout(function o(){let a=Ct+
e-Date.now();a>0?r=setTimeout(o,a):s.abort()},e);At--<=0&&await new Promise(o=>Rt.push(o));try{let o=await fetch(n,{...t,
signal:s.signal}),a=o.body.getReader(),i=[];for(let c=await a.read();!c.done;c=await a.read())i.push(c.value),Ct=Date.now();
return{status:o.status,json:await _e(new Blob(i)).catch(()=>{})}}catch{throw s.signal.aborted?O(`${n} did not answer in \
time.`,void 0,"timeout"):O(`${n} could not be reached.`,void 0,"offline")}finally{clearTimeout(r),At++,Rt.shift()?.()}}async function _e(n){
let[t,e]=new Uint8Array(await n.slice(0,2).arrayBuffer()),s=t===31&&e===139;return new Response(s?n.stream().pipeThrough(
new DecompressionStream("gzip")):n).json()}var Ne=2;async function Wt(n,t){let{status:e,json:s}=await kt(n,t);if(e===200&&s!==void 0)return s;let r=e<500,o=r?`${n}\
 is missing, or is not JSON.`:`${n} answered ${e}.`;throw Object.assign(O(o),{isMissing:r})}async function ct(n,t){let e=await Wt(
new URL("manifest.json",n),{cache:"no-cache"});if(e.version!==Ne)throw O(`${n} has another version than this script. Rel\
oad the page.`,void 0,"outdated");return JSON.stringify(e)===JSON.stringify(t?.manifest)?t:new it(n,e)}var it=class{#e;#t=new Map;#n;constructor(t,e){
this.#e=t,this.manifest=e,this.settings=e.search}get(t){if(!this.#t.has(t)){let e=t.startsWith("z")?`data/${t}.json.gz`:
`data/${t}.json`;this.#t.set(t,Wt(new URL(e,this.#e))),this.#t.get(t).catch(()=>this.#t.delete(t))}return this.#t.get(t)}async row(t,e){
let s=t.files.length?await this.get(t.files[at(t,e)]):{};return Object.hasOwn(s,e)?s[e]:void 0}async rows(t,e,s){let r=t.
files.slice(Math.max(at(t,e),0),at(t,s)+1),o=await Promise.all(r.map(a=>this.get(a)));return t.nested?(await Promise.all(
o.map(a=>this.rows(a,e,s)))).flat():o.flatMap(Object.entries).filter(([a])=>e<=a&&a<=s)}async numbers(){let{runs:t}=await this.
get(this.settings.totals);if(this.#n)return this.#n;let[e,s]=lt(t),r=e.flatMap((o,a)=>Array.from({length:s[a]},(i,c)=>o+
c));return this.#n=new Map(r.map((o,a)=>[o,a])),this.#n}async card(t){let e=this.manifest.summaries_per_file;return(await this.
get(this.manifest.summaries[Math.floor(t/e)]))[t%e]}};function at(n,t){return n.starts.findLastIndex(e=>e<=t)}function lt(n){
return n.split(" ").map(t=>{let e=[];for(let s=0,r=0;s<t.length;s++){let o=t.charCodeAt(s);o<92&&e.push(r*57+o-35),r=o<92?
0:r*34+o-93}return e})}function j(n){let t=0;return n.map(e=>t+=e)}var Pt=["kind","tag","source","lang","status"],J=[...Pt,"language"];function I(n){if(n.toLowerCase()==="zh-hant")return"\
zh-hant";let[t]=n.toLowerCase().split(/[-_.@]/);return t==="cn"?"zh":t}async function H(n,t,e){let{fields:s,labels:r}=await n.
get(n.settings.filters),o=Object.keys(s[t]),a=t==="lang"?I(e):e.toLowerCase(),i=o.find(c=>c===e)??o.find(c=>c.toLowerCase()===
a||t==="tag"&&c===r[a]);if(!i&&t!=="lang")throw O(`there is no ${t} "${e}". Use one of: ${o.join(", ")}.`,400);return new Set(
i?j(s[t][i]):[])}async function zt(n,t){let{fields:e}=await n.get(n.settings.filters),s=new Set(t),r=o=>Object.entries(e[o]).
map(([a,i])=>[a,j(i).filter(c=>s.has(c)).length]).filter(([,a])=>a).sort((a,i)=>i[1]-a[1]);return Object.fromEntries(Pt.
map(o=>[o,Object.fromEntries(r(o))]))}var It={\u00DF:"ss",\u00E6:"ae",\u0153:"oe",\u00F8:"o",\u0142:"l",\u0111:"d",\u00F0:"d",\u00FE:"th",\u0127:"h"},Le=new Map(
[...Object.entries(It),...Object.entries(It).map(n=>n.map(t=>t.toUpperCase())),...Object.entries({"\u1E9E":"SS",\u0131:"\
i",\u03C2:"\u03C3",\u03A3:"\u03C3"})]),vt=new Map;function v(n){return n.normalize("NFD").replace(/[\u0300-\u036f]/g,"").
replace(/[^ -~]/g,e=>Le.get(e)??e).normalize("NFC")}function Dt(n){for(let[t,e]of Object.entries(n))vt.set(t,e)}function K(n){
return[...n].map(t=>vt.get(t)??t)}var Ft=Y("skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl sky:sky news:news howe:h\
owe atlas:atlas cosmos:cosmos bias:bias andes:andes"),Ae=Y("tional:tion enci:ence anci:ance abli:able entli:ent izer:ize\
 ization:ize ational:ate ation:ate ator:ate alism:al aliti:al alli:al fulness:ful fulli:ful ousli:ous ousness:ous ivenes\
s:ive iviti:ive biliti:ble bli:ble ogist:og ogi:og lessli:less li"),Re=Y("tional:tion ational:ate alize:al icate:ic icit\
i:ic ical:ic ful ness ative"),Ce=Y("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion"),je={ogi:/l$/,
li:/[cdeghkmnrt]$/,ion:/[st]$/},ke=/^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers|.*?[aeiouy][^aeiouy]|.*)/,
We=/^(?:.*?[aeiouy][^aeiouy]|.*)/,Ht=/(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;function Y(n){let t=n.
split(" ").map(e=>[...e.split(":"),""].slice(0,2));return new Map(t.sort((e,s)=>s[0].length-e[0].length))}function Pe(n){
return n.endsWith("sses")?n.slice(0,-2):/ie[sd]$/.test(n)?n.slice(0,n.length>4?-2:-1):/[aeiouy].*[^su]s$/.test(n)?n.slice(
0,-1):n}function ze(n,t){let[,e,s]=n.match(/^(.*?)(eed(?:ly)?|(?:ed|ing)(?:ly)?|)$/);return s.startsWith("eed")?e.length<
t||/^(succ|proc|exc)$/.test(e)?n:`${e}ee`:s==="ing"&&/^[^aeiouy]y$/.test(e)?`${e[0]}ie`:s==="ing"&&/^(even|cann|inn|earr|herr|out)$/.
test(e)||!s||!/[aeiouy]/.test(e)?n:/(at|bl|iz)$/.test(e)?`${e}e`:/([bdfgmnprt])\1$/.test(e)?/^[aeo]..$/.test(e)?e:e.slice(
0,-1):e.length===t&&Ht.test(e)?`${e}e`:e}function ut(n,t,e){let[s,r]=[...t].find(([a])=>n.endsWith(a))??["",""],o=n.slice(
0,n.length-s.length);return o.length>=e&&(je[s]?.test(o)??!0)?o+r:n}function Gt(n){if(n.length<3||Ft.has(n))return Ft.get(
n)??n;let t=n.replace(/^y/,"Y").replace(/([aeiouy])y/g,"$1Y"),e=t.match(ke)[0].length,s=e+t.slice(e).match(We)[0].length;
t=ze(Pe(t),e).replace(/(.[^aeiouy])[yY]$/,"$1i"),t=ut(t,Ae,e),t=ut(t,Re,t.endsWith("ative")?s:e),t=ut(t,Ce,s);let r=t.slice(
0,-1),o=r.length>=s||r.length>=e&&!Ht.test(r);return(t.endsWith("e")&&o||t.endsWith("ll")&&r.length>=s)&&(t=r),t.replaceAll(
"Y","y")}var ft="\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\uac00-\\ud7a3",
Ut=`(?![${ft}])[\\p{L}\\p{N}_][\\u0300-\\u036f]*`,Ie="(?<![0-9A-Za-z_.)\\]-])(?:--|[-.@$#])(?=[A-Za-z])",ve="(?<=[A-Za-z\
])(?:\\+\\+(?![A-Za-z+])|#(?![0-9A-Za-z#]))",De={\u00E4:"ae",\u00F6:"oe",\u00FC:"ue"},Fe=10,Zt=80,He=new RegExp(`^[${ft}\
]`,"u"),R="\u3041",Bt="~",b="~",N=new RegExp(`[${ft}]+|(?:${Ie})?${Ut}(?:[.-]?${Ut})*(?:${ve})?`,"gu"),Q=/[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*(?:(?![A-Z])[\p{L}\p{Nl}\p{No}])+|[A-Z]+|\p{Nd}+/gu;
function T(n){return He.test(n)}function M(n){return/^[-.@$#]|[+#]$/.test(n)}function ht(n){return n.replace(/[\xad\u200b\u2060\ufeff]/g,
"").normalize("NFKC")}function k(n){let t=n.replaceAll("_","");return/^[a-z]+$/.test(t)?Gt(t):t}function x(n){let t={ordered:[],
wholes:[],words:[]};for(let e of ht(n).match(N)??[]){let s=T(e)?K(e):[];for(let[r,o]of s.entries())t.ordered.push(o+(s[r+
1]??""));s.length||Ge(e,t)}return t}function Ge(n,t){let[,e,s,r]=n.match(/^([-.@$#]*)(.*?)([+#]*)$/u),o=v(s),a=t.ordered.
length;for(let h of o.split("-"))Ue(h.split("."),t);if([...s].length>Zt||t.ordered.length===a)return;let i=o.match(Q).map(
h=>h.toLowerCase());o.includes("-")&&!o.includes(".")&&t.wholes.push(k(i.join("")));let c=s.toLowerCase().replace(/[äöü]/g,
h=>De[h]);c!==s.toLowerCase()&&/^\p{L}+$/u.test(s)&&t.wholes.push(k(v(c).toLowerCase()));let[l]=o.split("."),u=e==="-"&&
/^[A-Z]$/.test(l)?".":"";e&&t.wholes.push(e+l.toLowerCase().replaceAll("_","-")+u),r&&i.at(-1).length===1?t.ordered[t.ordered.
length-1]=i.at(-1)+r:r&&t.wholes.push(i.at(-1)+r)}function Ue(n,t){let e="";for(let s of n.filter(r=>[...r].length<=Zt)){
let r=(s.match(Q)??[]).map(a=>a.toLowerCase()),o=k(r.join(""));t.ordered.push(...r.map(k)),t.words.push(...r.filter(a=>/^\p{L}{3,}$/u.
test(a))),r.length>1&&(t.wholes.push(o),t.words.push(s.replace(/^_+|_+$/g,"").toLowerCase())),e&&o&&t.wholes.push(`${e}.${o}`),
e=o}}function pt(n){let t=s=>s<R,e=(s,r)=>t(s)&&t(n[r+1])?b+s+b+n[r+1]:[];return[...n.flatMap(e),...n.filter(s=>!t(s)).map(
s=>b+[...s][0])]}function Jt(n){let t=n.filter(e=>!["a","an","the"].includes(e));return t.length&&t.length<=Fe?[b+b+t.join(
b)]:[]}function G(n){let{ordered:t,wholes:e}=x(n);return` ${[...t,...e].join(" ")} `}function W(n){let{ordered:t}=x(n);return t.
length?` ${t.join(" ")}${T(t.at(-1))?"":" "}`:""}function U(n,t){let e=(n.match(N)??[]).flatMap(r=>{let{ordered:o,wholes:a}=x(
r);return T(r)?o.length>1?o.slice(0,-1):[`${o[0]}*`]:[...o,...a]}),s=e.filter(r=>!t.includes(r));return[...new Set(s.length?
s:e)]}var Kt=16,Ze=48,q=class{#e;#t;#n;#r;#s;#o=new Map;constructor(t,e,s,r,o){let a=s.endsWith(" ")?"\\b":"";/^[\w ]+$/.test(
e)&&(this.#n=new RegExp(`\\b${e.match(/\w+/g).join("\\W+")}${a}`,"i")),[this.#e,this.#t,this.#r,this.#s]=[t,s,r,o]}isIn(t){
return this.#s(t)&&this.#o.get(t)}async read(t){if(!this.#s(t))return;let e=await this.#e.card(t),s=c=>this.#r.every(({places:l})=>l.
get(t)>>c&1),r=[...e.texts.keys()].filter(c=>e.texts.length===1||s(c)),o=await Promise.all(r.map(c=>mt(this.#e,e,c))),i=[
e.name??"",e.title,e.summary,...o.flat().flatMap(c=>c.slice(0,2))].some(c=>G(c).includes(this.#t)||this.#n?.test(c));this.#o.
set(t,i)}};async function mt(n,t,e){return(await n.get(t.texts[e]))[`${t.id}/${e}`]}async function Yt(n,t,e){let s=r=>n.
passes?n.passes(r):!0;for(let r=0;;r+=Kt){t=t.filter(i=>s(i)!==!1);let o=t.filter(i=>s(i)===void 0);if(!o.length||r>=Ze&&
t.indexOf(o[0])>=e)return{numbers:t,approximate:o.length>0};let a=o.slice(0,Kt);await Promise.all(a.flatMap(i=>n.phrases.
map(c=>c.read(i))))}}function P(n){return n.toUpperCase().toLowerCase().replaceAll("\u03C2","\u03C3")}function C(n){return P(n).replace(/[^\p{L}\p{N}]+/gu,
"")}function V(n){return n.trim().replace(/^`+|`+$/g,"").replace(/\(.*\)$/,"").replace(/::|\b#\b/g,".")}function yt(n){return n.
length<4?0:n.length<9?1:2}async function gt(n,t,e){let s=t.map(a=>n.row(n.settings.names,a)),[r,...o]=await Promise.all(
[n.numbers(),...s]);return o.flatMap(a=>a??[]).map(([a,i,c,l,u])=>({name:a,number:r.get(i),cost:c,isMapping:l,isInternal:u,
looseness:e(a)})).filter(({looseness:a})=>a>=0)}function dt(n){let t=(s,r)=>s.looseness-r.looseness||s.isMapping-r.isMapping||
s.isInternal-r.isInternal||s.cost-r.cost||(s.name<r.name?-1:1),e=new Set;return n.sort(t).filter(({number:s})=>!e.has(s)&&
e.add(s))}async function qt(n,t){let[e]=t.split("."),{short_names:s}=await n.get(n.settings.totals);return s.filter(([r])=>r===
e).map(([,r])=>r+t.slice(e.length))}async function St(n,t){let e=V(t),s=e.split(/[\s.]+/).map(C).slice(-12),r=new Set(s.
map((l,u)=>s.slice(u).join("")).filter(Boolean)),o=await gt(n,[...r],l=>{let u=l.split(".").some((h,f,p)=>C(p.slice(f).join(
""))===C(e));return[l===e,l.endsWith(`.${e}`),P(l)===P(e),P(l).endsWith(`.${P(e)}`),u&&l.endsWith("_")===e.endsWith("_"),
u].indexOf(!0)}),a=dt(o);if(a[0]?.looseness<=1&&!a[0].isMapping)return a;let i=await qt(n,e),c=i.map(l=>C(l.split(".").at(
-1)));return dt([...a,...await gt(n,c,l=>i.includes(l)?0:-1)])}async function Vt(n,t){let e=V(t),s=C(e.split(".").at(-1)),
r=yt(e);if(!r||!s)return[];let o=(await xt(n,n.settings.spellings,s,r)).slice(0,50),a=[e,...e.includes(".")?await qt(n,e):
[]],i=o.map(([,l])=>l),c=a.map(l=>gt(n,i,u=>{let h=u.split(".").slice(-l.split(".").length).join("."),f=wt(C(l),C(h));return f<=
r?7+2*f-(wt(l,h)<=f):-1}));return dt((await Promise.all(c)).flat())}async function xt(n,t,e,s){let r=[e.length-s,e.length+
s].map(i=>`${Math.max(i,0)}`.padStart(3,"0"));return(await n.rows(t,...r)).flatMap(([,i])=>i).map(i=>[wt(e,i),i]).filter(
([i])=>i<=s).sort(([i],[c])=>i-c)}async function Xt(n,t){let e=C(t.split(".").at(-1)),s=await n.rows(n.settings.names,.../[*?][^.]*$/.
test(t)?["","\uFFFF"]:[e,e]),r=[...P(t)],o=c=>Qt([...c],r)||Qt([...c],["*",".",...r]),[a,i]=[s.flatMap(([,c])=>c),await n.
numbers()];return new Set(a.filter(([c])=>o(P(c))).map(([,c])=>i.get(c)))}function Qt(n,t){let e=[!0,...n.map(()=>!1)];for(let s of t){
let r=e.indexOf(!0);if(r<0)return!1;e=e.map((o,a,i)=>s==="*"?a>=r:a>0&&i[a-1]&&(s==="?"||s===n[a-1]))}return e.at(-1)}function wt(n,t){
let e,s=Array.from({length:t.length+1},(r,o)=>o);for(let r=0;r<n.length;r++){let o=[r+1];for(let a=0;a<t.length;a++){let i=r&&
a&&n[r]===t[a-1]&&n[r-1]===t[a],c=s[a]+(n[r]!==t[a]);o.push(Math.min(c,s[a+1]+1,o[a]+1,i?e[a-1]+1:c))}[e,s]=[s,o]}return s.
at(-1)}async function z(n,t){let e=t.endsWith("*"),s=e?t.slice(0,-1):t,r=e?`${s}\uFFFF`:s,[o,a]=await Promise.all([n.rows(n.settings.
terms,s,r),n.numbers()]),[i,c,l]=[new Map,new Map,new Map],u=(h,f,p)=>h.set(f,Math.max(h.get(f)??0,p));for(let[,h]of o){
let[f,p,d=[],w]=lt(h),[m,g]=[0,0];for(let[$,S]of f.entries())[m,g]=S%2?[m+(S-1)/2,0]:[m,g+S/2],g?u(c,a.get(m)*n.settings.
places+g,p[$]):u(i,a.get(m),p[$]);let E=j(d).map($=>a.get($));for(let[$,S]of E.entries())l.set(S,l.get(S)|w[$])}return{term:t,
levels:i,sections:c,places:l}}async function D(n,t){return(await z(n,t)).levels.size}var Be=6,Je=3,Ke=10,ee=4,te=/[^.-]+/g;async function ne(n,{text:t,words:e}){let s=e.match(N)??[],r=e?await St(n,e):[];if(s.
some(f=>/^-|[+#]$/.test(f))&&(r=r.filter(({looseness:f})=>f<=Je)),r.length||!s.length)return{words:e,names:r,longer:[],corrected:null};
let o=s.flatMap(f=>T(f)?[]:f.match(te)).filter(f=>!M(f)),a=o.length>0&&s.at(-1).endsWith(o.at(-1)),i=a?await Ye(n,o.at(-1)):
[];if(s.length===1&&a&&!M(s[0])&&!e.endsWith(".")){let{ordered:f,wholes:p}=x(s[0]);await oe(n,[...f,...p])||(r=await Vt(
n,e)),se(e)&&(r=r.filter(({name:d})=>re(e,d.split(".").at(-1))))}let l=!r.length||r[0].looseness>=Ke?o.slice(0,i.length?
-1:void 0):[],u=await Qe(n,l,r.length?1:2);if(r.length&&!i.length&&!(u.size&&o.length===1)){let f=r[0].name.split(".").slice(
-V(e).split(".").length).join(".");return{words:f,names:r,longer:i,corrected:t.replace(e,()=>f)}}if(!u.size)return{words:e,
names:r,longer:i,corrected:null};let h=f=>f.replace(N,p=>p.replace(te,d=>u.get(d)??d));return{words:h(e),names:await St(
n,h(e)),longer:i,corrected:h(t)}}async function Ot(n,t){let e=v(t).toLowerCase().replace(/[^\p{L}\p{N}_]/gu,"").replace(
/^_+/,""),s=e.replaceAll("_",""),r=e.length>2?await n.rows(await n.get(n.settings.words),e,`${e}\uFFFF`):[],o=new Set(r.
map(([a])=>k(a)).filter(a=>!a.startsWith(s)));return s?[`${s}*`,...[...o].sort()]:[]}async function Ye(n,t){let{ordered:e,
wholes:s,words:r}=x(t);if(!e.length)return[];let[o,a]=await Promise.all([D(n,s.at(-1)??e.at(-1)),s.length||!r.length||n.
get(n.settings.words).then(i=>n.row(i,r[0]))]);return o&&a?[]:$t(await Ot(n,t),i=>D(n,i))}async function Qe(n,t,e){let r=(await $t(
[...new Set(t)],async o=>{let{ordered:a,wholes:i,words:c}=x(o),l=await $t(i,u=>D(n,u));return c.length&&!l.length&&!await oe(
n,a)})).slice(0,Be).map(async o=>[o,await qe(n,o,e)]);return new Map((await Promise.all(r)).filter(([,o])=>o))}async function qe(n,t,e){
let s=v(t).toLowerCase(),r=Math.min(e,yt(s)),a=(r?await xt(n,await n.get(n.settings.words_by_length),s,r):[]).filter(([,
l])=>Ve(t,s,l)),i=a.filter(([l])=>l===a[0][0]).map(([,l])=>l),c=await Promise.all(i.sort().map(l=>D(n,k(l))));return i[c.
indexOf(Math.max(...c))]}function Ve(n,t,e){let s=e.length<=t.length&&t.length<=ee+1;return!(se(n)||t[0]!==e[0]||s)||re(
t,e)}function se(n){return/^\p{L}+$/u.test(n)&&(n.length<=ee||/^[A-Z]{2,6}s?$/.test(n))}function re(...n){let[t,e]=n.map(
s=>[...s.toLowerCase()].sort().join(""));return t===e}async function oe(n,t){return(await Promise.all(t.map(e=>D(n,e)))).
every(Boolean)}async function $t(n,t){let e=await Promise.all(n.map(t));return n.filter((s,r)=>e[r])}var ae=`(${J.join("|")}|name|param):(?=[^\\s:])`,Et='-(?=["(]?[\\p{L}_])',Xe=new RegExp(`\\s(OR|AND)\\s|(^|[\\s(])NOT\\s+\\S|\
\\S\\s+${Et}|(^|[\\s(])${Et}.+\\s\\S|(^|[\\s(-])${ae}|(^|[\\s(])"[^"]+"($|[\\s)])|[\\p{L}\\p{N}][._]?\\*($|[\\s)])`,"u"),
tn=new RegExp(`[()]|${Et}|(?:${ae})?(?:"([^"]*)"|([^\\s()]+))`,"gu");function ie(n){return Xe.test(n)}async function ce(n,t){
let e=le([...t.matchAll(tn)],!0).all,s=c=>c.text&&!c.field&&!c.isQuoted&&!c.text.endsWith("*"),r=e.filter(c=>!s(c)),o={terms:[],
phrases:[]};if(!r.every(c=>c.not||c.field)){let c=await X(n,{all:e},o);return{text:t,words:"",terms:[...new Set(o.terms)],
phrases:o.phrases,passes:c}}let a=e.flatMap(c=>s(c)?c.text:[]).join(" "),i=await X(n,{all:r},o);return{text:t,words:W(a)&&
a,terms:[],phrases:o.phrases,passes:i}}function le(n,t){let e=i=>n[0]?.[0]===i&&n.shift(),s=(i,c,l)=>()=>{let u=[l()];for(;n.
length>1&&e(i);)u.push(l());return u.length>1?{[c]:u}:u[0]},r=()=>{if(n.length>1&&(e("NOT")||e("-")))return{not:r()};if(e(
"("))return le(n);let[i,c,l,u]=n.shift();return{field:c,text:l??u??i,isQuoted:l!==void 0}},o=s("OR","any",s("AND","all",
r)),a=[];for(;n.length&&(t||!e(")"));){let i=o(),c=["kind","source","language","status"].includes(i.field)&&a.find(({field:l})=>l===
i.field);c?c.any=[...c.any??[{...c}],i]:a.push(i)}return{all:a}}async function X(n,t,e){if(t.not){let s=await X(n,t.not,
{...e,terms:[]});return s&&(r=>s(r)===void 0?void 0:!s(r))}if(t.all??t.any){let s=await Promise.all((t.all??t.any).map(r=>X(
n,r,e)));return s.some(Boolean)?ue(s.filter(Boolean),!!t.any):void 0}if(t.field)return fe(await en(n,t.field,t.text));if(W(
t.text))return t.isQuoted?bt(n,t.text,e):nn(n,t.text,e)}function ue(n,t){return e=>{let s=n.map(r=>r(e));return s.includes(
t)?t:s.includes(void 0)?void 0:!t}}function fe(n){return t=>n.has(t)}async function en(n,t,e){return t==="name"?Xt(n,e):
t!=="param"?H(n,t,e):new Set(j(await n.row(await n.get(n.settings.params),e.replace(/^\*+/,""))??[]))}async function nn(n,t,e){
let{ordered:s,wholes:r}=x(t),o=[bt(n,t,e,t.endsWith("*"))],a=r.length===1&&/^[\p{L}_][\p{L}\p{N}_]*$/u.test(t)?r:[];if(t.
endsWith("*")&&!s.some(T))a=await Ot(n,t),e.terms.push(...a);else for(let[i,c]of(await n.get(n.settings.totals)).synonyms)
i===W(t)&&W(c)&&o.push(bt(n,c,e));return o.push(...a.map(async i=>fe((await z(n,i)).levels))),ue(await Promise.all(o),!0)}
async function bt(n,t,e,s){e.terms.push(...U(t,n.settings.question_words));let{ordered:r,wholes:o}=x(t),a=s?W(t).trimEnd():
W(t),i=[...r.slice(0,-1),r.at(-1)+(a.endsWith(" ")?"":"*")],c=i.filter((f,p)=>!(p&&/^.\*?$/u.test(f)&&T(f)&&T(i[p-1]))),
l=await Promise.all([...c,...o.filter(M)].map(f=>z(n,f))),u=f=>l.every(({levels:p})=>p.has(f));if(c.length===1)return u;
let h=new q(n,t,a,l,u);return e.phrases.push(h),f=>h.isIn(f)}async function he(n,t){let{query_chars:e,simplifications:s}=n.settings;if([...t].length>e)throw O(`the query has more th\
an ${e} characters. Shorten it.`,400);let r=ht(t).replace(/[“”]/g,'"').replace(/\s+/g," ").trim();return[...r].some(
o=>o>=R)&&Dt(await n.get(s)),ie(r)?ce(n,r):{text:r,words:r,terms:[],phrases:[]}}async function pe(n,t,e){let{emphasis:s,
question_words:r,totals:o}=n.settings,a=u=>u.startsWith(b+b)?s.heading:u.startsWith(b)?u.at(-1)<R?s.hint:s.character:u.includes(
".")||M(u)?s.exact:1,{ordered:i}=x(t),c=[...U(t,r),...e,...pt(i),...Jt(i)],l=new Map(c.map(u=>[u,a(u)]));for(let[u,h]of(await n.
get(o)).synonyms){if(!` ${i.join(" ")} `.includes(u))continue;let f=U(h,r),p=f.filter(w=>[...w].length>1),d=pt(x(h).ordered).
filter(w=>w.at(-1)<R);for(let w of[...p.length?p:f,...d])l.has(w)||l.set(w,s.synonym)}return l}var sn=[rn,on,an,cn,ln];function me(n,t,e=[],s){let r=sn.map(c=>c(t,n.settings.points,n.settings)),o=c=>Math.round(1e6*r.
reduce((l,u)=>l+u(c),0))/1e6,a=new Map(t.numbers.map(c=>[c,o(c)])),i=(c,l)=>a.get(l)-a.get(c)||c-l;for(let c of e){let l=c.
filter(f=>a.has(f)).sort(i),[u,h]=[l.find(f=>s.has(f))??l[0],a.get(l[0])];for(let f of l)a.delete(f);l.length&&a.set(u,h)}
return new Map([...a].sort((c,l)=>i(c[0],l[0])))}function rn({all:n,lists:t,totals:e,words:s},r,{places:o,enough:a}){let[
i,c]=[new Map,new Map],l=new Set,u=new Map;for(let{term:m,sections:g}of t){if(!l.size||l.size+g.size<=a)for(let E of g.keys())
l.add(E);u.set(m,[...g].filter(([E])=>l.has(E)))}let h=0,f=(m,g,E,$)=>{for(let[S,y]of g){let[A,_]=m.get(S)??[0,0];m.set(
S,[A+E*y,_+(y&1)*$])}};for(let{term:m,weight:g,levels:E}of n){let $=m[0]>=R||m.at(-1)>=R?e.with_cjk:e.priors.length,S=r.
level*g*Math.log(($+1)/(E.size+.5)),y=g>=1&&!m.startsWith(b)?S:0;h+=y,f(i,E,S,y),f(c,u.get(m)??[],S,y)}let p=[...c].sort(
(m,g)=>m[1][0]-g[1][0]||m[0]-g[0]),d=new Map(p.map(([m,g])=>[Math.floor(m/o),g])),w=ge(s,r);return m=>{let[[g,E],[$,S]]=[
i,d].map(A=>A.get(m)??[0,0]),y=h&&w===1?(Math.max(E,S)/h)**r.steepness:0;return g+r.section*w*$+r.coverage*y}}function on({
totals:n,words:t},e){let s=ge(t,e)*e.prior;return r=>s*n.priors[r]}function ge(n,t){return n.match(N)?.some(T)?t.kept_if_cjk:
1}function an({names:n},t){return e=>{if(!n.has(e))return 0;let{looseness:s,cost:r,isInternal:o}=n.get(e);return t.name-
t.looseness*s-(o&&s?t.internal:0)-r}}function cn({words:n,lists:t},e){let s=n.match(N)?.[0]===n?t.filter(({term:r})=>M(r)):
[];return r=>s.some(({levels:o})=>o.has(r))?e.signed:0}function ln({owners:n},t,{places:e}){let s=n.map(({levels:r,sections:o,
members:a})=>{let i=new Set([...o.keys()].map(c=>Math.floor(c/e)));return c=>r.has(c)?t.owner/(a.has(c)||i.has(c)?1:2):0});
return r=>s.reduce((o,a)=>o+a(r),0)}async function de(n,t,e){let s=async(p,d)=>{let w=[...await pe(n,p,d)];return Promise.all(w.map(async([m,g])=>({weight:g,
...await z(n,m)})))},[r,o]=await Promise.all([ne(n,t),n.get(n.settings.totals),s(t.words,t.terms)]),a=await s(r.words,[...t.
terms,...r.longer]),i=(p,d)=>p.levels.size-d.levels.size||(p.term<d.term?-1:1),c=a.filter(({term:p,levels:d})=>d.size&&!p.
startsWith(b)).sort(i),l=p=>e.every(d=>d.has(p))&&t.passes?.(p)!==!1,u=new Map(r.names.map(p=>[p.number,p])),h=t.words?fn(
c,[...u.keys()],l,n.settings.enough):[...Array(t.passes?n.manifest.count:0).keys()].filter(l),f=await un(n,c,o.priors.length);
return{numbers:h,words:r.words,corrected:r.corrected,all:a,lists:c,names:u,totals:o,owners:f}}async function un(n,t,e){let s=async i=>({
...i,members:(await z(n,i.term+Bt)).levels}),r=({term:i,weight:c})=>c===1&&!i.endsWith("*"),o=await Promise.all(t.filter(
r).map(s)),a=({levels:i})=>Math.max(3,n.settings.owned_share*i.size);return o.filter(i=>i.members.size>=a(i)&&i.members.
size<e/2)}function fn(n,t,e,s){let r=new Set(t.filter(e)),o=n.filter(({term:a})=>[...a].length>1);for(let{levels:a}of o.
length?o:n){if(r.size>=s||r.size>=s/10&&a.size>2*s)break;for(let i of a.keys())e(i)&&r.add(i)}return[...r]}var et=160,F=30,hn=200;function we(n){return n.replace(/[０-９Ａ-Ｚａ-ｚ＿]/g,t=>String.fromCharCode(t.charCodeAt(
0)-65248))}function Z(n){return n.replace(/[\u{10000}-\u{10ffff}]/gu,"\uFFFD")}var nt=class{#e;#t;#n;constructor(t){this.#e=
new Set(t.filter(s=>!s.endsWith("*"))),this.#t=t.filter(s=>s.endsWith("*")).map(s=>s.slice(0,-1));let e=t.filter(s=>!s.includes(
".",1)).map(s=>s.replace(/([a-z]{2})[ie]$|\*$/,"$1")).sort((s,r)=>r.length-s.length);this.#n=new RegExp(e.join("|").replace(
/[.+$]/g,"\\$&")||"(?!)","gu")}ofSummary(t){return{section:null,anchor:null,lang:null,snippet:t,highlights:this.#a(t)}}best(t,e,s){
let r=this.#r(t.map(([d,w])=>[G(d),G(w)]),e);if(!r.some(Boolean))return this.ofSummary(s);let[o,a,i,c,l,u]=t[r.indexOf(Math.
max(...r))],h=this.#s(a||o),f=u?{section:null,anchor:null}:{section:o||null,anchor:i};return{...l&&{url:f.anchor?`${l.split(
"#")[0]}#${i}`:l},...f,lang:c,snippet:h,highlights:this.#a(h)}}#r(t,e){let s=t.map(()=>0);for(let r of e){let o=r.endsWith(
"*")?` ${r.slice(0,-1)}`:` ${r} `,a=[...t.keys()].filter(i=>t[i].some(c=>c.includes(o)));for(let i of a){let[c,l]=t[i];s[i]+=
1+1/a.length+(c.includes(o)&&l.trim()?1/4:0)}}return s.map(r=>Math.round(r*1e6))}#s(t){let e=Z(t),s=this.#o(t),[r,o]=[0,
-1];s.forEach(([i],c)=>{let l=Math.min(i+et-F,`${e}
`.indexOf(`
`,i)),h=new Set(s.slice(c).flatMap(([f,p])=>f<l?p:[])).size-e.startsWith(">>>",e.lastIndexOf(`
`,i)+1);h>o&&([r,o]=[i,h])});let a=e.slice(0,r).split(`
`);return pn(t.split(`
`)[a.length-1],a.at(-1).length)}#o(t){let e=we(t).replaceAll("\u0130","i").toLowerCase(),s=[...e.matchAll(this.#n)].map(
o=>[o.index,o.index+o[0].length]),r=Z(t).length===t.length;return(s.length?s:[...this.#i(e)]).slice(0,hn).map(([o,a])=>[
r?o:Z(t.slice(0,o)).length,e.slice(o,a)])}#a(t){let e=[];for(let[s,r]of this.#i(we(t))){let o=e.at(-1);o&&s<=o[1]+"._-".
includes(t[s-1])?o[1]=Math.max(r,o[1]):e.push([s,r])}return e.map(s=>s.map(r=>Z(t.slice(0,r)).length))}*#i(t){for(let e of t.
matchAll(N)){if(T(e[0])){let i=K(e[0]);for(let[c,l]of[...e[0].matchAll(/.(?=(.?))/gu)].entries()){let u=e.index+l.index;
this.#e.has(i.slice(c,c+2).join(""))?yield tt(u,l[0]+l[1]):this.#t.includes(i[c])&&(yield tt(u,l[0]))}continue}let{ordered:s,
wholes:r}=x(e[0]),o=[...s,...r].filter(i=>this.#l(i)),a=o.length&&!o.some(M)?[...this.#u(e[0],e.index)]:[];o.length&&(yield*a.
length?a:[tt(e.index,e[0])])}}*#u(t,e){for(let s of t.matchAll(/[^.@$#+-]+/g))for(let r of this.#c(s[0])?s[0].matchAll(/.+/g):
s[0].matchAll(Q))this.#c(r[0])&&(yield tt(e+s.index+r.index,r[0]))}#c(t){let{ordered:e,wholes:s}=x(t);return[...s,...e.length===
1?e:[]].some(r=>this.#l(r))}#l(t){return this.#e.has(t)||this.#t.some(e=>t.startsWith(e))}};function tt(n,t){return[n,n+
t.length]}function pn(n,t){let e=Z(n),s=t>2*F?Math.max(0,Math.min(t-F,e.length-et)):0,r=s+et,[o,a]=[e.indexOf(" ",s),e.lastIndexOf(
" ",r-1)];for(s&&o>=0&&o<s+F/2&&(s=o+1);s&&/[0-9A-Za-z]/.test(e[s-1])&&s<r-et+F/2;)s+=1;return r<e.length&&a>=r-F/2&&(r=
a),(s?"\u2026":"")+[...n].slice(s,r).join("")+(r<e.length?"\u2026":"")}var mn=6;function st(n,{limit:t,offset:e},s){let[r,o]=[Number(t??s),Number(e??0)];if(!(r>=0&&o>=0))throw O("a limit or a\
n offset must be a number, and not negative.",400);return n.slice(o,o+r)}function Mt({summaries:n,texts:t,...e},s){return{
...e,summary:s&&Object.hasOwn(n,s)&&n[s]||e.summary}}function Tt(n){return[n].flat().filter(Boolean)}async function ye(n,t,e){
let s=Tt(e.lang).map(I),r=s[0]??(e.reading&&I(e.reading)),[o,...a]=await Promise.all([he(n,t),...J.filter(y=>Tt(e[y]).length).
map(async y=>{let A=await Promise.all(Tt(e[y]).map(_=>H(n,y,_)));return new Set(A.flatMap(_=>[..._]))})]),i=n.settings.translations&&
r&&!s.length&&!o.passes,[c,...l]=await Promise.all([de(n,o,a),...i?[n.get(n.settings.translations),H(n,"lang",r)]:[]]),{
lists:u,names:h,corrected:f}=c,p=me(n,c,...l),d=Number(e.offset??0)+st(c.numbers,e,10).length,{numbers:w,approximate:m}=await Yt(
o,[...p.keys()],d),g=new nt(u.map(({term:y})=>y));async function E(y){let A=Math.round(p.get(y)*1e3)/1e3,_=await n.card(
y),B={...Mt(_,r),versions:[]},ot=u.filter(({levels:L})=>L.has(y)).slice(0,mn);if(h.has(y)||!ot.length||!_.texts.length)return{
...B,...g.ofSummary(B.summary),score:A};let Se=gn(_.texts.length,ot.map(({places:L})=>L.get(y))),xe=await mt(n,_,Se),$e=ot.
map(({term:L})=>L),_t=xe.filter(([,,,L])=>!s.length||s.includes(L));return _t.sort((L,Oe)=>(Oe[3]===r)-(L[3]===r)),{...B,
...g.best(_t,$e,B.summary),score:A}}let[$,...S]=await Promise.all([e.facets&&zt(n,i?c.numbers:w),...st(w,e,10).map(E)]);
return{query:t,total:w.length,hits:S,corrected:f,approximate:m,...$&&{facets:$}}}function gn(n,t){let e=Array(n).fill(0);
for(let s of t){let r=[...e.keys()].filter(o=>s>>o&1);for(let o of r)e[o]+=1+1/r.length}return e.indexOf(Math.max(...e))}var dn=1e3,wn=1e3;async function Ms(n=new URL(".",import.meta.url)){let t=Nt(n),e=await ct(t),s=Date.now();async function r(){
s=Date.now(),e=await ct(t,e)}async function o(a){let i=e,c=Date.now()-s>dn&&yn(wn,r()),[{value:l,reason:u}]=await Promise.
allSettled([a(i),c]);if(u?.isMissing&&e===i&&await r(),e!==i)return a(e);if(u)throw u;return l}return{search:(a,i)=>o(c=>ye(
c,String(a??""),i??{})),entry:a=>o(i=>Sn(i,a)),tree:(a=[],i={})=>o(c=>xn(c,a,i)),version:()=>o(a=>JSON.stringify(a.manifest)),
link:a=>Lt(a,new URL("index.html",t))}}function yn(n,t){return new Promise((e,s)=>{let r=setTimeout(e,n);t.then(e,s).finally(
()=>clearTimeout(r))})}async function Sn(n,t){let e=async i=>n.row(await n.get(i),t),{entries:s,pages:r}=n.manifest,[o,a]=await Promise.
all([e(s),e(r)]);if(!o)throw O(`no entry has the id "${t}".`,404);return{html:a,...o}}async function xn(n,t,e){let{tree:s,
translated_trees:r}=n.manifest,o=e.lang?I(e.lang):"",[{categories:a,members:i},c]=await Promise.all([n.get(s),Object.hasOwn(
r,o)&&n.get(r[o])]),l=rt(c||a,t)??rt(a,t);for(let m of Object.values(r))l??=rt(await n.get(m),t);if(!l)throw O(`there is\
 no category "${t.join(" > ")}".`,404);let u={path:[],introduction:"",children:c||a},h=l.reduce((m,g)=>m.children[g],u),
f=JSON.stringify(h.path),p=t.length?await n.row(i,f+o)??await n.row(i,f):[],w=(await Promise.all(st(p,e,100).map(m=>n.card(
m)))).map(m=>Mt(m,o));return{path:h.path,introduction:h.introduction,categories:h.children,entries:w}}function rt(n,[t,...e]){
if(t===void 0)return[];let s=n.findIndex(o=>o.title===t),r=n[s]&&rt(n[s].children,e);return r&&[s,...r]}export{Ms as open};
