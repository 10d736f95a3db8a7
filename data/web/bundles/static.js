function Mt(n){let t=new URL(n,globalThis.location?.href);return t.pathname.endsWith("/")||(t.pathname+="/"),t}function _t(n,t){
let e=n.kind==="thread"?"":n.url??"";if(/^https?:\/\//i.test(e))return e;if(/^(\.\.\/|\/(?![/\\\s]))/.test(e))return new URL(
e,t).href;let s=new URL(t);return s.search=new URLSearchParams({entry:n.id,...n.lang&&{lang:n.lang}}),s.hash=n.anchor||(n.
section?$e(n.section):""),s.href}function $e(n){return n.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var Oe={
400:"query",404:"unknown",409:"unknown",422:"query"};function O(n,t,e=Oe[t]??"unavailable"){return Object.assign(new Error(
n),{status:t,code:e})}var Ee=8e3,be=12e3,Nt=globalThis.location?1/0:5,Lt=[],At=0;function Ct(n,t={}){return Rt(n,t,Ee).catch(e=>{if(e.code!=="\
timeout")throw e;return Rt(n,t,be)})}async function Rt(n,t,e){let s=new AbortController,r=setTimeout(function o(){let a=At+
e-Date.now();a>0?r=setTimeout(o,a):s.abort()},e);Nt--<=0&&await new Promise(o=>Lt.push(o));try{let o=await fetch(n,{...t,
signal:s.signal}),a=o.body.getReader(),i=[];for(let c=await a.read();!c.done;c=await a.read())i.push(c.value),At=Date.now();
return{status:o.status,json:await Te(new Blob(i)).catch(()=>{})}}catch{throw s.signal.aborted?O(`${n} did not answer in \
time.`,void 0,"timeout"):O(`${n} could not be reached.`,void 0,"offline")}finally{clearTimeout(r),Nt++,Lt.shift()?.()}}async function Te(n){
let[t,e]=new Uint8Array(await n.slice(0,2).arrayBuffer()),s=t===31&&e===139;return new Response(s?n.stream().pipeThrough(
new DecompressionStream("gzip")):n).json()}var Me=2;async function jt(n,t){let{status:e,json:s}=await Ct(n,t);if(e===200&&s!==void 0)return s;let r=e<500,o=r?`${n}\
 is missing, or is not JSON.`:`${n} answered ${e}.`;throw Object.assign(O(o),{isMissing:r})}async function at(n,t){let e=await jt(
new URL("manifest.json",n),{cache:"no-cache"});if(e.version!==Me)throw O(`${n} has another version than this script. Rel\
oad the page.`,void 0,"outdated");return JSON.stringify(e)===JSON.stringify(t?.manifest)?t:new ot(n,e)}var ot=class{#e;#t=new Map;#n;constructor(t,e){
this.#e=t,this.manifest=e,this.settings=e.search}get(t){if(!this.#t.has(t)){let e=t.startsWith("z")?`data/${t}.json.gz`:
`data/${t}.json`;this.#t.set(t,jt(new URL(e,this.#e))),this.#t.get(t).catch(()=>this.#t.delete(t))}return this.#t.get(t)}async row(t,e){
let s=t.files.length?await this.get(t.files[rt(t,e)]):{};return Object.hasOwn(s,e)?s[e]:void 0}async rows(t,e,s){let r=t.
files.slice(Math.max(rt(t,e),0),rt(t,s)+1),o=await Promise.all(r.map(a=>this.get(a)));return t.nested?(await Promise.all(
o.map(a=>this.rows(a,e,s)))).flat():o.flatMap(Object.entries).filter(([a])=>e<=a&&a<=s)}async numbers(){let{runs:t}=await this.
get(this.settings.totals);if(this.#n)return this.#n;let[e,s]=it(t),r=e.flatMap((o,a)=>Array.from({length:s[a]},(i,c)=>o+
c));return this.#n=new Map(r.map((o,a)=>[o,a])),this.#n}async card(t){let e=this.manifest.summaries_per_file;return(await this.
get(this.manifest.summaries[Math.floor(t/e)]))[t%e]}};function rt(n,t){return n.starts.findLastIndex(e=>e<=t)}function it(n){
return n.split(" ").map(t=>{let e=[];for(let s=0,r=0;s<t.length;s++){let o=t.charCodeAt(s);o<92&&e.push(r*57+o-35),r=o<92?
0:r*34+o-93}return e})}function C(n){let t=0;return n.map(e=>t+=e)}var Wt=["kind","tag","source","lang","status"],Z=[...Wt,"language"];function z(n){if(n.toLowerCase()==="zh-hant")return"\
zh-hant";let[t]=n.toLowerCase().split(/[-_.@]/);return t==="cn"?"zh":t}async function B(n,t,e){let{fields:s,labels:r}=await n.
get(n.settings.filters),o=Object.keys(s[t]),a=t==="lang"?z(e):e.toLowerCase(),i=o.find(c=>c===e)??o.find(c=>c.toLowerCase()===
a||t==="tag"&&c===r[a]);if(!i&&t!=="lang")throw O(`there is no ${t} "${e}". Use one of: ${o.join(", ")}.`,400);return new Set(
i?C(s[t][i]):[])}async function kt(n,t){let{fields:e}=await n.get(n.settings.filters),s=new Set(t),r=o=>Object.entries(e[o]).
map(([a,i])=>[a,C(i).filter(c=>s.has(c)).length]).filter(([,a])=>a).sort((a,i)=>i[1]-a[1]);return Object.fromEntries(Wt.
map(o=>[o,Object.fromEntries(r(o))]))}var Pt={\u00DF:"ss",\u00E6:"ae",\u0153:"oe",\u00F8:"o",\u0142:"l",\u0111:"d",\u00F0:"d",\u00FE:"th",\u0127:"h"},_e=new Map(
[...Object.entries(Pt),...Object.entries(Pt).map(n=>n.map(t=>t.toUpperCase())),...Object.entries({"\u1E9E":"SS",\u0131:"\
i",\u03C2:"\u03C3",\u03A3:"\u03C3"})]),zt=new Map;function I(n){return n.normalize("NFD").replace(/[\u0300-\u036f]/g,"").
replace(/[^ -~]/g,e=>_e.get(e)??e).normalize("NFC")}function It(n){for(let[t,e]of Object.entries(n))zt.set(t,e)}function J(n){
return[...n].map(t=>zt.get(t)??t)}var vt=K("skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl sky:sky news:news howe:h\
owe atlas:atlas cosmos:cosmos bias:bias andes:andes"),Ne=K("tional:tion enci:ence anci:ance abli:able entli:ent izer:ize\
 ization:ize ational:ate ation:ate ator:ate alism:al aliti:al alli:al fulness:ful fulli:ful ousli:ous ousness:ous ivenes\
s:ive iviti:ive biliti:ble bli:ble ogist:og ogi:og lessli:less li"),Le=K("tional:tion ational:ate alize:al icate:ic icit\
i:ic ical:ic ful ness ative"),Ae=K("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion"),Re={ogi:/l$/,
li:/[cdeghkmnrt]$/,ion:/[st]$/},Ce=/^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers|.*?[aeiouy][^aeiouy]|.*)/,
je=/^(?:.*?[aeiouy][^aeiouy]|.*)/,Dt=/(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;function K(n){let t=n.
split(" ").map(e=>[...e.split(":"),""].slice(0,2));return new Map(t.sort((e,s)=>s[0].length-e[0].length))}function We(n){
return n.endsWith("sses")?n.slice(0,-2):/ie[sd]$/.test(n)?n.slice(0,n.length>4?-2:-1):/[aeiouy].*[^su]s$/.test(n)?n.slice(
0,-1):n}function ke(n,t){let[,e,s]=n.match(/^(.*?)(eed(?:ly)?|(?:ed|ing)(?:ly)?|)$/);return s.startsWith("eed")?e.length<
t||/^(succ|proc|exc)$/.test(e)?n:`${e}ee`:s==="ing"&&/^[^aeiouy]y$/.test(e)?`${e[0]}ie`:s==="ing"&&/^(even|cann|inn|earr|herr|out)$/.
test(e)||!s||!/[aeiouy]/.test(e)?n:/(at|bl|iz)$/.test(e)?`${e}e`:/([bdfgmnprt])\1$/.test(e)?/^[aeo]..$/.test(e)?e:e.slice(
0,-1):e.length===t&&Dt.test(e)?`${e}e`:e}function ct(n,t,e){let[s,r]=[...t].find(([a])=>n.endsWith(a))??["",""],o=n.slice(
0,n.length-s.length);return o.length>=e&&(Re[s]?.test(o)??!0)?o+r:n}function Ft(n){if(n.length<3||vt.has(n))return vt.get(
n)??n;let t=n.replace(/^y/,"Y").replace(/([aeiouy])y/g,"$1Y"),e=t.match(Ce)[0].length,s=e+t.slice(e).match(je)[0].length;
t=ke(We(t),e).replace(/(.[^aeiouy])[yY]$/,"$1i"),t=ct(t,Ne,e),t=ct(t,Le,t.endsWith("ative")?s:e),t=ct(t,Ae,s);let r=t.slice(
0,-1),o=r.length>=s||r.length>=e&&!Dt.test(r);return(t.endsWith("e")&&o||t.endsWith("ll")&&r.length>=s)&&(t=r),t.replaceAll(
"Y","y")}var lt="\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\uac00-\\ud7a3",
Ht=`(?![${lt}])[\\p{L}\\p{N}_][\\u0300-\\u036f]*`,Pe="(?<![0-9A-Za-z_.)\\]-])(?:--|[-.@$#])(?=[A-Za-z])",ze="(?<=[A-Za-z\
])(?:\\+\\+(?![A-Za-z+])|#(?![0-9A-Za-z#]))",Ie={\u00E4:"ae",\u00F6:"oe",\u00FC:"ue"},ve=10,Gt=80,De=new RegExp(`^[${lt}\
]`,"u"),A="\u3041",Ut="~",b="~",_=new RegExp(`[${lt}]+|(?:${Pe})?${Ht}(?:[.-]?${Ht})*(?:${ze})?`,"gu"),Y=/[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*(?:(?![A-Z])[\p{L}\p{Nl}\p{No}])+|[A-Z]+|\p{Nd}+/gu;
function T(n){return De.test(n)}function M(n){return/^[-.@$#]|[+#]$/.test(n)}function ut(n){return n.replace(/[\xad\u200b\u2060\ufeff]/g,
"").normalize("NFKC")}function j(n){let t=n.replaceAll("_","");return/^[a-z]+$/.test(t)?Ft(t):t}function $(n){let t={ordered:[],
wholes:[],words:[]};for(let e of ut(n).match(_)??[]){let s=T(e)?J(e):[];for(let[r,o]of s.entries())t.ordered.push(o+(s[r+
1]??""));s.length||Fe(e,t)}return t}function Fe(n,t){let[,e,s,r]=n.match(/^([-.@$#]*)(.*?)([+#]*)$/u),o=I(s),a=t.ordered.
length;for(let h of o.split("-"))He(h.split("."),t);if([...s].length>Gt||t.ordered.length===a)return;let i=o.match(Y).map(
h=>h.toLowerCase());o.includes("-")&&!o.includes(".")&&t.wholes.push(j(i.join("")));let c=s.toLowerCase().replace(/[äöü]/g,
h=>Ie[h]);c!==s.toLowerCase()&&/^\p{L}+$/u.test(s)&&t.wholes.push(j(I(c).toLowerCase()));let[l]=o.split("."),u=e==="-"&&
/^[A-Z]$/.test(l)?".":"";e&&t.wholes.push(e+l.toLowerCase().replaceAll("_","-")+u),r&&i.at(-1).length===1?t.ordered[t.ordered.
length-1]=i.at(-1)+r:r&&t.wholes.push(i.at(-1)+r)}function He(n,t){let e="";for(let s of n.filter(r=>[...r].length<=Gt)){
let r=(s.match(Y)??[]).map(a=>a.toLowerCase()),o=j(r.join(""));t.ordered.push(...r.map(j)),t.words.push(...r.filter(a=>/^\p{L}{3,}$/u.
test(a))),r.length>1&&(t.wholes.push(o),t.words.push(s.replace(/^_+|_+$/g,"").toLowerCase())),e&&o&&t.wholes.push(`${e}.${o}`),
e=o}}function ft(n){let t=s=>s<A,e=(s,r)=>t(s)&&t(n[r+1])?b+s+b+n[r+1]:[];return[...n.flatMap(e),...n.filter(s=>!t(s)).map(
s=>b+[...s][0])]}function Zt(n){let t=n.filter(e=>!["a","an","the"].includes(e));return t.length&&t.length<=ve?[b+b+t.join(
b)]:[]}function H(n){let{ordered:t,wholes:e}=$(n);return` ${[...t,...e].join(" ")} `}function W(n){let{ordered:t}=$(n);return t.
length?` ${t.join(" ")}${T(t.at(-1))?"":" "}`:""}function G(n,t){let e=(n.match(_)??[]).flatMap(r=>{let{ordered:o,wholes:a}=$(
r);return T(r)?o.length>1?o.slice(0,-1):[`${o[0]}*`]:[...o,...a]}),s=e.filter(r=>!t.includes(r));return[...new Set(s.length?
s:e)]}var Bt=16,Ge=48,Q=class{#e;#t;#n;#r;#s;#o=new Map;constructor(t,e,s,r,o){let a=s.endsWith(" ")?"\\b":"";/^[\w ]+$/.test(
e)&&(this.#n=new RegExp(`\\b${e.match(/\w+/g).join("\\W+")}${a}`,"i")),[this.#e,this.#t,this.#r,this.#s]=[t,s,r,o]}isIn(t){
return this.#s(t)&&this.#o.get(t)}async read(t){if(!this.#s(t))return;let e=await this.#e.card(t),s=c=>this.#r.every(({places:l})=>l.
get(t)>>c&1),r=[...e.texts.keys()].filter(c=>e.texts.length===1||s(c)),o=await Promise.all(r.map(c=>ht(this.#e,e,c))),i=[
e.name??"",e.title,e.summary,...o.flat().flatMap(c=>c.slice(0,2))].some(c=>H(c).includes(this.#t)||this.#n?.test(c));this.#o.
set(t,i)}};async function ht(n,t,e){return(await n.get(t.texts[e]))[`${t.id}/${e}`]}async function Jt(n,t,e){let s=r=>n.
passes?n.passes(r):!0;for(let r=0;;r+=Bt){t=t.filter(i=>s(i)!==!1);let o=t.filter(i=>s(i)===void 0);if(!o.length||r>=Ge&&
t.indexOf(o[0])>=e)return{numbers:t,approximate:o.length>0};let a=o.slice(0,Bt);await Promise.all(a.flatMap(i=>n.phrases.
map(c=>c.read(i))))}}function k(n){return n.toUpperCase().toLowerCase().replaceAll("\u03C2","\u03C3")}function R(n){return k(n).replace(/[^\p{L}\p{N}]+/gu,
"")}function q(n){return n.trim().replace(/^`+|`+$/g,"").replace(/\(.*\)$/,"").replace(/::|\b#\b/g,".")}function dt(n){return n.
length<4?0:n.length<9?1:2}async function pt(n,t,e){let s=t.map(a=>n.row(n.settings.names,a)),[r,...o]=await Promise.all(
[n.numbers(),...s]);return o.flatMap(a=>a??[]).map(([a,i,c,l,u])=>({name:a,number:r.get(i),cost:c,isMapping:l,isInternal:u,
looseness:e(a)})).filter(({looseness:a})=>a>=0)}function mt(n){let t=(s,r)=>s.looseness-r.looseness||s.isMapping-r.isMapping||
s.isInternal-r.isInternal||s.cost-r.cost||(s.name<r.name?-1:1),e=new Set;return n.sort(t).filter(({number:s})=>!e.has(s)&&
e.add(s))}async function Yt(n,t){let[e]=t.split("."),{short_names:s}=await n.get(n.settings.totals);return s.filter(([r])=>r===
e).map(([,r])=>r+t.slice(e.length))}async function wt(n,t){let e=q(t),s=e.split(/[\s.]+/).map(R).slice(-12),r=new Set(s.
map((l,u)=>s.slice(u).join("")).filter(Boolean)),o=await pt(n,[...r],l=>{let u=l.split(".").some((h,f,p)=>R(p.slice(f).join(
""))===R(e));return[l===e,l.endsWith(`.${e}`),k(l)===k(e),k(l).endsWith(`.${k(e)}`),u&&l.endsWith("_")===e.endsWith("_"),
u].indexOf(!0)}),a=mt(o);if(a[0]?.looseness<=1&&!a[0].isMapping)return a;let i=await Yt(n,e),c=i.map(l=>R(l.split(".").at(
-1)));return mt([...a,...await pt(n,c,l=>i.includes(l)?0:-1)])}async function Qt(n,t){let e=q(t),s=R(e.split(".").at(-1)),
r=dt(e);if(!r||!s)return[];let o=(await yt(n,n.settings.spellings,s,r)).slice(0,50),a=[e,...e.includes(".")?await Yt(n,e):
[]],i=o.map(([,l])=>l),c=a.map(l=>pt(n,i,u=>{let h=u.split(".").slice(-l.split(".").length).join("."),f=gt(R(l),R(h));return f<=
r?7+2*f-(gt(l,h)<=f):-1}));return mt((await Promise.all(c)).flat())}async function yt(n,t,e,s){let r=[e.length-s,e.length+
s].map(i=>`${Math.max(i,0)}`.padStart(3,"0"));return(await n.rows(t,...r)).flatMap(([,i])=>i).map(i=>[gt(e,i),i]).filter(
([i])=>i<=s).sort(([i],[c])=>i-c)}async function qt(n,t){let e=R(t.split(".").at(-1)),s=await n.rows(n.settings.names,.../[*?][^.]*$/.
test(t)?["","\uFFFF"]:[e,e]),r=[...k(t)],o=c=>Kt([...c],r)||Kt([...c],["*",".",...r]),[a,i]=[s.flatMap(([,c])=>c),await n.
numbers()];return new Set(a.filter(([c])=>o(k(c))).map(([,c])=>i.get(c)))}function Kt(n,t){let e=[!0,...n.map(()=>!1)];for(let s of t){
let r=e.indexOf(!0);if(r<0)return!1;e=e.map((o,a,i)=>s==="*"?a>=r:a>0&&i[a-1]&&(s==="?"||s===n[a-1]))}return e.at(-1)}function gt(n,t){
let e,s=Array.from({length:t.length+1},(r,o)=>o);for(let r=0;r<n.length;r++){let o=[r+1];for(let a=0;a<t.length;a++){let i=r&&
a&&n[r]===t[a-1]&&n[r-1]===t[a],c=s[a]+(n[r]!==t[a]);o.push(Math.min(c,s[a+1]+1,o[a]+1,i?e[a-1]+1:c))}[e,s]=[s,o]}return s.
at(-1)}async function P(n,t){let e=t.endsWith("*"),s=e?t.slice(0,-1):t,r=e?`${s}\uFFFF`:s,[o,a]=await Promise.all([n.rows(n.settings.
terms,s,r),n.numbers()]),[i,c,l]=[new Map,new Map,new Map],u=(h,f,p)=>h.set(f,Math.max(h.get(f)??0,p));for(let[,h]of o){
let[f,p,w=[],y]=it(h),[m,g]=[0,0];for(let[d,S]of f.entries())[m,g]=S%2?[m+(S-1)/2,0]:[m,g+S/2],g?u(c,a.get(m)*n.settings.
places+g,p[d]):u(i,a.get(m),p[d]);let E=C(w).map(d=>a.get(d));for(let[d,S]of E.entries())l.set(S,l.get(S)|y[d])}return{term:t,
levels:i,sections:c,places:l}}async function v(n,t){return(await P(n,t)).levels.size}var Ue=6,Ze=3,Be=10,Xt=4,Vt=/[^.-]+/g;async function te(n,{text:t,words:e}){let s=e.match(_)??[],r=e?await wt(n,e):[];if(s.
some(f=>/^-|[+#]$/.test(f))&&(r=r.filter(({looseness:f})=>f<=Ze)),r.length||!s.length)return{words:e,names:r,longer:[],corrected:null};
let o=s.flatMap(f=>T(f)?[]:f.match(Vt)).filter(f=>!M(f)),a=o.length>0&&s.at(-1).endsWith(o.at(-1)),i=a?await Je(n,o.at(-1)):
[];if(s.length===1&&a&&!M(s[0])&&!e.endsWith(".")){let{ordered:f,wholes:p}=$(s[0]);await se(n,[...f,...p])||(r=await Qt(
n,e)),ee(e)&&(r=r.filter(({name:w})=>ne(e,w.split(".").at(-1))))}let l=!r.length||r[0].looseness>=Be?o.slice(0,i.length?
-1:void 0):[],u=await Ke(n,l,r.length?1:2);if(r.length&&!i.length&&!(u.size&&o.length===1)){let f=r[0].name.split(".").slice(
-q(e).split(".").length).join(".");return{words:f,names:r,longer:i,corrected:t.replace(e,()=>f)}}if(!u.size)return{words:e,
names:r,longer:i,corrected:null};let h=f=>f.replace(_,p=>p.replace(Vt,w=>u.get(w)??w));return{words:h(e),names:await wt(
n,h(e)),longer:i,corrected:h(t)}}async function xt(n,t){let e=I(t).toLowerCase().replace(/[^\p{L}\p{N}_]/gu,"").replace(
/^_+/,""),s=e.replaceAll("_",""),r=e.length>2?await n.rows(await n.get(n.settings.words),e,`${e}\uFFFF`):[],o=new Set(r.
map(([a])=>j(a)).filter(a=>!a.startsWith(s)));return s?[`${s}*`,...[...o].sort()]:[]}async function Je(n,t){let{ordered:e,
wholes:s,words:r}=$(t);if(!e.length)return[];let[o,a]=await Promise.all([v(n,s.at(-1)??e.at(-1)),s.length||!r.length||n.
get(n.settings.words).then(i=>n.row(i,r[0]))]);return o&&a?[]:St(await xt(n,t),i=>v(n,i))}async function Ke(n,t,e){let r=(await St(
[...new Set(t)],async o=>{let{ordered:a,wholes:i,words:c}=$(o),l=await St(i,u=>v(n,u));return c.length&&!l.length&&!await se(
n,a)})).slice(0,Ue).map(async o=>[o,await Ye(n,o,e)]);return new Map((await Promise.all(r)).filter(([,o])=>o))}async function Ye(n,t,e){
let s=I(t).toLowerCase(),r=Math.min(e,dt(s)),a=(r?await yt(n,await n.get(n.settings.words_by_length),s,r):[]).filter(([,
l])=>Qe(t,s,l)),i=a.filter(([l])=>l===a[0][0]).map(([,l])=>l),c=await Promise.all(i.sort().map(l=>v(n,j(l))));return i[c.
indexOf(Math.max(...c))]}function Qe(n,t,e){let s=e.length<=t.length&&t.length<=Xt+1;return!(ee(n)||t[0]!==e[0]||s)||ne(
t,e)}function ee(n){return/^\p{L}+$/u.test(n)&&(n.length<=Xt||/^[A-Z]{2,6}s?$/.test(n))}function ne(...n){let[t,e]=n.map(
s=>[...s.toLowerCase()].sort().join(""));return t===e}async function se(n,t){return(await Promise.all(t.map(e=>v(n,e)))).
every(Boolean)}async function St(n,t){let e=await Promise.all(n.map(t));return n.filter((s,r)=>e[r])}var re=`(${Z.join("|")}|name|param):(?=[^\\s:])`,$t='-(?=["(]?[\\p{L}_])',qe=new RegExp(`\\s(OR|AND)\\s|(^|[\\s(])NOT\\s+\\S|\
\\S\\s+${$t}|(^|[\\s(])${$t}.+\\s\\S|(^|[\\s(-])${re}|(^|[\\s(])"[^"]+"($|[\\s)])|[\\p{L}\\p{N}][._]?\\*($|[\\s)])`,"u"),
Ve=new RegExp(`[()]|${$t}|(?:${re})?(?:"([^"]*)"|([^\\s()]+))`,"gu");function oe(n){return qe.test(n)}async function ae(n,t){
let e=ie([...t.matchAll(Ve)],!0).all,s=c=>c.text&&!c.field&&!c.isQuoted&&!c.text.endsWith("*"),r=e.filter(c=>!s(c)),o={terms:[],
phrases:[]};if(!r.every(c=>c.not||c.field)){let c=await V(n,{all:e},o);return{text:t,words:"",terms:[...new Set(o.terms)],
phrases:o.phrases,passes:c}}let a=e.flatMap(c=>s(c)?c.text:[]).join(" "),i=await V(n,{all:r},o);return{text:t,words:W(a)&&
a,terms:[],phrases:o.phrases,passes:i}}function ie(n,t){let e=i=>n[0]?.[0]===i&&n.shift(),s=(i,c,l)=>()=>{let u=[l()];for(;n.
length>1&&e(i);)u.push(l());return u.length>1?{[c]:u}:u[0]},r=()=>{if(n.length>1&&(e("NOT")||e("-")))return{not:r()};if(e(
"("))return ie(n);let[i,c,l,u]=n.shift();return{field:c,text:l??u??i,isQuoted:l!==void 0}},o=s("OR","any",s("AND","all",
r)),a=[];for(;n.length&&(t||!e(")"));){let i=o(),c=["kind","source","language","status"].includes(i.field)&&a.find(({field:l})=>l===
i.field);c?c.any=[...c.any??[{...c}],i]:a.push(i)}return{all:a}}async function V(n,t,e){if(t.not){let s=await V(n,t.not,
{...e,terms:[]});return s&&(r=>s(r)===void 0?void 0:!s(r))}if(t.all??t.any){let s=await Promise.all((t.all??t.any).map(r=>V(
n,r,e)));return s.some(Boolean)?ce(s.filter(Boolean),!!t.any):void 0}if(t.field)return le(await Xe(n,t.field,t.text));if(W(
t.text))return t.isQuoted?Ot(n,t.text,e):tn(n,t.text,e)}function ce(n,t){return e=>{let s=n.map(r=>r(e));return s.includes(
t)?t:s.includes(void 0)?void 0:!t}}function le(n){return t=>n.has(t)}async function Xe(n,t,e){return t==="name"?qt(n,e):
t!=="param"?B(n,t,e):new Set(C(await n.row(await n.get(n.settings.params),e.replace(/^\*+/,""))??[]))}async function tn(n,t,e){
let{ordered:s,wholes:r}=$(t),o=[Ot(n,t,e,t.endsWith("*"))],a=r.length===1&&/^[\p{L}_][\p{L}\p{N}_]*$/u.test(t)?r:[];if(t.
endsWith("*")&&!s.some(T))a=await xt(n,t),e.terms.push(...a);else for(let[i,c]of(await n.get(n.settings.totals)).synonyms)
i===W(t)&&W(c)&&o.push(Ot(n,c,e));return o.push(...a.map(async i=>le((await P(n,i)).levels))),ce(await Promise.all(o),!0)}
async function Ot(n,t,e,s){e.terms.push(...G(t,n.settings.question_words));let{ordered:r,wholes:o}=$(t),a=s?W(t).trimEnd():
W(t),i=[...r.slice(0,-1),r.at(-1)+(a.endsWith(" ")?"":"*")],c=i.filter((f,p)=>!(p&&/^.\*?$/u.test(f)&&T(f)&&T(i[p-1]))),
l=await Promise.all([...c,...o.filter(M)].map(f=>P(n,f))),u=f=>l.every(({levels:p})=>p.has(f));if(c.length===1)return u;
let h=new Q(n,t,a,l,u);return e.phrases.push(h),f=>h.isIn(f)}async function ue(n,t){let{query_chars:e,simplifications:s}=n.settings;if([...t].length>e)throw O(`the query has more th\
an ${e} characters. Shorten it.`,400);let r=ut(t).replace(/[“”]/g,'"').replace(/\s+/g," ").trim();return[...r].some(
o=>o>=A)&&It(await n.get(s)),oe(r)?ae(n,r):{text:r,words:r,terms:[],phrases:[]}}async function fe(n,t,e){let{emphasis:s,
question_words:r,totals:o}=n.settings,a=u=>u.startsWith(b+b)?s.heading:u.startsWith(b)?u.at(-1)<A?s.hint:s.character:u.includes(
".")||M(u)?s.exact:1,{ordered:i}=$(t),c=[...G(t,r),...e,...ft(i),...Zt(i)],l=new Map(c.map(u=>[u,a(u)]));for(let[u,h]of(await n.
get(o)).synonyms){if(!` ${i.join(" ")} `.includes(u))continue;let f=G(h,r),p=f.filter(y=>[...y].length>1),w=ft($(h).ordered).
filter(y=>y.at(-1)<A);for(let y of[...p.length?p:f,...w])l.has(y)||l.set(y,s.synonym)}return l}var en=[nn,sn,rn,on,an];function he(n,t){let e=en.map(o=>o(t,n.settings.points,n.settings)),s=o=>Math.round(1e6*e.reduce(
(a,i)=>a+i(o),0))/1e6,r=t.numbers.map(o=>[o,s(o)]);return new Map(r.sort((o,a)=>a[1]-o[1]||o[0]-a[0]))}function nn({all:n,
lists:t,totals:e,words:s},r,{places:o,enough:a}){let[i,c]=[new Map,new Map],l=new Set,u=new Map;for(let{term:m,sections:g}of t){
if(!l.size||l.size+g.size<=a)for(let E of g.keys())l.add(E);u.set(m,[...g].filter(([E])=>l.has(E)))}let h=0,f=(m,g,E,d)=>{
for(let[S,x]of g){let[L,F]=m.get(S)??[0,0];m.set(S,[L+E*x,F+(x&1)*d])}};for(let{term:m,weight:g,levels:E}of n){let d=m[0]>=
A||m.at(-1)>=A?e.with_cjk:e.priors.length,S=r.level*g*Math.log((d+1)/(E.size+.5)),x=g>=1&&!m.startsWith(b)?S:0;h+=x,f(i,
E,S,x),f(c,u.get(m)??[],S,x)}let p=[...c].sort((m,g)=>m[1][0]-g[1][0]||m[0]-g[0]),w=new Map(p.map(([m,g])=>[Math.floor(m/
o),g])),y=pe(s,r);return m=>{let[[g,E],[d,S]]=[i,w].map(L=>L.get(m)??[0,0]),x=h&&y===1?(Math.max(E,S)/h)**r.steepness:0;
return g+r.section*y*d+r.coverage*x}}function sn({totals:n,words:t},e){let s=pe(t,e)*e.prior;return r=>s*n.priors[r]}function pe(n,t){
return n.match(_)?.some(T)?t.kept_if_cjk:1}function rn({names:n},t){return e=>{if(!n.has(e))return 0;let{looseness:s,cost:r,
isInternal:o}=n.get(e);return t.name-t.looseness*s-(o&&s?t.internal:0)-r}}function on({words:n,lists:t},e){let s=n.match(
_)?.[0]===n?t.filter(({term:r})=>M(r)):[];return r=>s.some(({levels:o})=>o.has(r))?e.signed:0}function an({owners:n},t,{
places:e}){let s=n.map(({levels:r,sections:o,members:a})=>{let i=new Set([...o.keys()].map(c=>Math.floor(c/e)));return c=>r.
has(c)?t.owner/(a.has(c)||i.has(c)?1:2):0});return r=>s.reduce((o,a)=>o+a(r),0)}async function me(n,t,e){let s=async(p,w)=>{let y=[...await fe(n,p,w)];return Promise.all(y.map(async([m,g])=>({weight:g,
...await P(n,m)})))},[r,o]=await Promise.all([te(n,t),n.get(n.settings.totals),s(t.words,t.terms)]),a=await s(r.words,[...t.
terms,...r.longer]),i=(p,w)=>p.levels.size-w.levels.size||(p.term<w.term?-1:1),c=a.filter(({term:p,levels:w})=>w.size&&!p.
startsWith(b)).sort(i),l=p=>e.every(w=>w.has(p))&&t.passes?.(p)!==!1,u=new Map(r.names.map(p=>[p.number,p])),h=t.words?ln(
c,[...u.keys()],l,n.settings.enough):[...Array(t.passes?n.manifest.count:0).keys()].filter(l),f=await cn(n,c,o.priors.length);
return{numbers:h,words:r.words,corrected:r.corrected,all:a,lists:c,names:u,totals:o,owners:f}}async function cn(n,t,e){let s=async i=>({
...i,members:(await P(n,i.term+Ut)).levels}),r=({term:i,weight:c})=>c===1&&!i.endsWith("*"),o=await Promise.all(t.filter(
r).map(s)),a=({levels:i})=>Math.max(3,n.settings.owned_share*i.size);return o.filter(i=>i.members.size>=a(i)&&i.members.
size<e/2)}function ln(n,t,e,s){let r=new Set(t.filter(e)),o=n.filter(({term:a})=>[...a].length>1);for(let{levels:a}of o.
length?o:n){if(r.size>=s||r.size>=s/10&&a.size>2*s)break;for(let i of a.keys())e(i)&&r.add(i)}return[...r]}var tt=160,D=30,un=200;function ge(n){return n.replace(/[０-９Ａ-Ｚａ-ｚ＿]/g,t=>String.fromCharCode(t.charCodeAt(
0)-65248))}function U(n){return n.replace(/[\u{10000}-\u{10ffff}]/gu,"\uFFFD")}var et=class{#e;#t;#n;constructor(t){this.#e=
new Set(t.filter(s=>!s.endsWith("*"))),this.#t=t.filter(s=>s.endsWith("*")).map(s=>s.slice(0,-1));let e=t.filter(s=>!s.includes(
".",1)).map(s=>s.replace(/([a-z]{2})[ie]$|\*$/,"$1")).sort((s,r)=>r.length-s.length);this.#n=new RegExp(e.join("|").replace(
/[.+$]/g,"\\$&")||"(?!)","gu")}ofSummary(t){return{section:null,anchor:null,lang:null,snippet:t,highlights:this.#a(t)}}best(t,e,s){
let r=this.#r(t.map(([w,y])=>[H(w),H(y)]),e);if(!r.some(Boolean))return this.ofSummary(s);let[o,a,i,c,l,u]=t[r.indexOf(Math.
max(...r))],h=this.#s(a||o),f=u?{section:null,anchor:null}:{section:o||null,anchor:i};return{...l&&{url:f.anchor?`${l.split(
"#")[0]}#${i}`:l},...f,lang:c,snippet:h,highlights:this.#a(h)}}#r(t,e){let s=t.map(()=>0);for(let r of e){let o=r.endsWith(
"*")?` ${r.slice(0,-1)}`:` ${r} `,a=[...t.keys()].filter(i=>t[i].some(c=>c.includes(o)));for(let i of a){let[c,l]=t[i];s[i]+=
1+1/a.length+(c.includes(o)&&l.trim()?1/4:0)}}return s.map(r=>Math.round(r*1e6))}#s(t){let e=U(t),s=this.#o(t),[r,o]=[0,
-1];s.forEach(([i],c)=>{let l=Math.min(i+tt-D,`${e}
`.indexOf(`
`,i)),h=new Set(s.slice(c).flatMap(([f,p])=>f<l?p:[])).size-e.startsWith(">>>",e.lastIndexOf(`
`,i)+1);h>o&&([r,o]=[i,h])});let a=e.slice(0,r).split(`
`);return fn(t.split(`
`)[a.length-1],a.at(-1).length)}#o(t){let e=ge(t).replaceAll("\u0130","i").toLowerCase(),s=[...e.matchAll(this.#n)].map(
o=>[o.index,o.index+o[0].length]),r=U(t).length===t.length;return(s.length?s:[...this.#i(e)]).slice(0,un).map(([o,a])=>[
r?o:U(t.slice(0,o)).length,e.slice(o,a)])}#a(t){let e=[];for(let[s,r]of this.#i(ge(t))){let o=e.at(-1);o&&s<=o[1]+"._-".
includes(t[s-1])?o[1]=Math.max(r,o[1]):e.push([s,r])}return e.map(s=>s.map(r=>U(t.slice(0,r)).length))}*#i(t){for(let e of t.
matchAll(_)){if(T(e[0])){let i=J(e[0]);for(let[c,l]of[...e[0].matchAll(/.(?=(.?))/gu)].entries()){let u=e.index+l.index;
this.#e.has(i.slice(c,c+2).join(""))?yield X(u,l[0]+l[1]):this.#t.includes(i[c])&&(yield X(u,l[0]))}continue}let{ordered:s,
wholes:r}=$(e[0]),o=[...s,...r].filter(i=>this.#l(i)),a=o.length&&!o.some(M)?[...this.#u(e[0],e.index)]:[];o.length&&(yield*a.
length?a:[X(e.index,e[0])])}}*#u(t,e){for(let s of t.matchAll(/[^.@$#+-]+/g))for(let r of this.#c(s[0])?s[0].matchAll(/.+/g):
s[0].matchAll(Y))this.#c(r[0])&&(yield X(e+s.index+r.index,r[0]))}#c(t){let{ordered:e,wholes:s}=$(t);return[...s,...e.length===
1?e:[]].some(r=>this.#l(r))}#l(t){return this.#e.has(t)||this.#t.some(e=>t.startsWith(e))}};function X(n,t){return[n,n+t.
length]}function fn(n,t){let e=U(n),s=t>2*D?Math.max(0,Math.min(t-D,e.length-tt)):0,r=s+tt,[o,a]=[e.indexOf(" ",s),e.lastIndexOf(
" ",r-1)];for(s&&o>=0&&o<s+D/2&&(s=o+1);s&&/[0-9A-Za-z]/.test(e[s-1])&&s<r-tt+D/2;)s+=1;return r<e.length&&a>=r-D/2&&(r=
a),(s?"\u2026":"")+[...n].slice(s,r).join("")+(r<e.length?"\u2026":"")}var hn=6;function nt(n,{limit:t,offset:e},s){let[r,o]=[Number(t??s),Number(e??0)];if(!(r>=0&&o>=0))throw O("a limit or a\
n offset must be a number, and not negative.",400);return n.slice(o,o+r)}function bt({summaries:n,texts:t,...e},s){return{
...e,summary:s&&Object.hasOwn(n,s)&&n[s]||e.summary}}function Et(n){return[n].flat().filter(Boolean)}async function de(n,t,e){
let s=Et(e.lang).map(z),r=s[0]??(e.reading&&z(e.reading)),[o,...a]=await Promise.all([ue(n,t),...Z.filter(d=>Et(e[d]).length).
map(async d=>{let S=await Promise.all(Et(e[d]).map(x=>B(n,d,x)));return new Set(S.flatMap(x=>[...x]))})]),i=await me(n,o,
a),{lists:c,names:l,corrected:u}=i,h=he(n,i),f=Number(e.offset??0)+nt(i.numbers,e,10).length,{numbers:p,approximate:w}=await Jt(
o,[...h.keys()],f),y=new et(c.map(({term:d})=>d));async function m(d){let S=Math.round(h.get(d)*1e3)/1e3,x=await n.card(
d),L={...bt(x,r),versions:[]},F=c.filter(({levels:N})=>N.has(d)).slice(0,hn);if(l.has(d)||!F.length||!x.texts.length)return{
...L,...y.ofSummary(L.summary),score:S};let we=pn(x.texts.length,F.map(({places:N})=>N.get(d))),ye=await ht(n,x,we),Se=F.
map(({term:N})=>N),Tt=ye.filter(([,,,N])=>!s.length||s.includes(N));return Tt.sort((N,xe)=>(xe[3]===r)-(N[3]===r)),{...L,
...y.best(Tt,Se,L.summary),score:S}}let[g,...E]=await Promise.all([e.facets&&kt(n,p),...nt(p,e,10).map(m)]);return{query:t,
total:p.length,hits:E,corrected:u,approximate:w,...g&&{facets:g}}}function pn(n,t){let e=Array(n).fill(0);for(let s of t){
let r=[...e.keys()].filter(o=>s>>o&1);for(let o of r)e[o]+=1+1/r.length}return e.indexOf(Math.max(...e))}var mn=1e3,gn=1e3;async function bs(n=new URL(".",import.meta.url)){let t=Mt(n),e=await at(t),s=Date.now();async function r(){
s=Date.now(),e=await at(t,e)}async function o(a){let i=e,c=Date.now()-s>mn&&dn(gn,r()),[{value:l,reason:u}]=await Promise.
allSettled([a(i),c]);if(u?.isMissing&&e===i&&await r(),e!==i)return a(e);if(u)throw u;return l}return{search:(a,i)=>o(c=>de(
c,String(a??""),i??{})),entry:a=>o(i=>wn(i,a)),tree:(a=[],i={})=>o(c=>yn(c,a,i)),version:()=>o(a=>JSON.stringify(a.manifest)),
link:a=>_t(a,new URL("index.html",t))}}function dn(n,t){return new Promise((e,s)=>{let r=setTimeout(e,n);t.then(e,s).finally(
()=>clearTimeout(r))})}async function wn(n,t){let e=async i=>n.row(await n.get(i),t),{entries:s,pages:r}=n.manifest,[o,a]=await Promise.
all([e(s),e(r)]);if(!o)throw O(`no entry has the id "${t}".`,404);return{html:a,...o}}async function yn(n,t,e){let{tree:s,
translated_trees:r}=n.manifest,o=e.lang?z(e.lang):"",[{categories:a,members:i},c]=await Promise.all([n.get(s),Object.hasOwn(
r,o)&&n.get(r[o])]),l=st(c||a,t)??st(a,t);for(let m of Object.values(r))l??=st(await n.get(m),t);if(!l)throw O(`there is\
 no category "${t.join(" > ")}".`,404);let u={path:[],introduction:"",children:c||a},h=l.reduce((m,g)=>m.children[g],u),
f=JSON.stringify(h.path),p=t.length?await n.row(i,f+o)??await n.row(i,f):[],y=(await Promise.all(nt(p,e,100).map(m=>n.card(
m)))).map(m=>bt(m,o));return{path:h.path,introduction:h.introduction,categories:h.children,entries:y}}function st(n,[t,...e]){
if(t===void 0)return[];let s=n.findIndex(o=>o.title===t),r=n[s]&&st(n[s].children,e);return r&&[s,...r]}export{bs as open};
