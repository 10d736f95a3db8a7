function Tt(n){let t=new URL(n,globalThis.location?.href);return t.pathname.endsWith("/")||(t.pathname+="/"),t}function _t(n,t){
let e=n.kind==="thread"?"":n.url??"";if(/^https?:\/\//i.test(e))return e;if(/^(\.\.\/|\/(?![/\\\s]))/.test(e))return new URL(
e,t).href;let s=new URL(t);return s.search=new URLSearchParams({entry:n.id,...n.lang&&{lang:n.lang}}),s.hash=n.anchor||(n.
section?ge(n.section):""),s.href}function ge(n){return n.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var de={
400:"query",404:"unknown",409:"unknown",422:"query"};function d(n,t,e=de[t]??"unavailable"){return Object.assign(new Error(
n),{status:t,code:e})}var we=8e3,ye=12e3,Nt=globalThis.location?1/0:5,Lt=[],At=0;function Mt(n,t={}){return bt(n,t,we).catch(e=>{if(e.code!=="\
timeout")throw e;return bt(n,t,ye)})}async function bt(n,t,e){let s=new AbortController,r=setTimeout(function o(){let a=At+
e-Date.now();a>0?r=setTimeout(o,a):s.abort()},e);Nt--<=0&&await new Promise(o=>Lt.push(o));try{let o=await fetch(n,{...t,
signal:s.signal}),a=o.body.getReader(),i=[];for(let c=await a.read();!c.done;c=await a.read())i.push(c.value),At=Date.now();
return{status:o.status,json:await xe(new Blob(i)).catch(()=>{})}}catch{throw s.signal.aborted?d(`${n} did not answer in \
time.`,void 0,"timeout"):d(`${n} could not be reached.`,void 0,"offline")}finally{clearTimeout(r),Nt++,Lt.shift()?.()}}async function xe(n){
let[t,e]=new Uint8Array(await n.slice(0,2).arrayBuffer()),s=t===31&&e===139;return new Response(s?n.stream().pipeThrough(
new DecompressionStream("gzip")):n).json()}var Se=2;async function Rt(n,t){let{status:e,json:s}=await Mt(n,t);if(e===200&&s!==void 0)return s;let r=e<500,o=r?`${n}\
 is missing, or is not JSON.`:`${n} answered ${e}.`;throw Object.assign(d(o),{isMissing:r})}async function ot(n,t){let e=await Rt(
new URL("manifest.json",n),{cache:"no-cache"});if(e.version!==Se)throw d(`${n} has another version than this script. Rel\
oad the page.`,void 0,"outdated");return JSON.stringify(e)===JSON.stringify(t?.manifest)?t:new rt(n,e)}var rt=class{#e;#t=new Map;constructor(t,e){
this.#e=t,this.manifest=e,this.settings=e.search}get(t){if(!this.#t.has(t)){let e=t.startsWith("z")?`data/${t}.json.gz`:
`data/${t}.json`;this.#t.set(t,Rt(new URL(e,this.#e))),this.#t.get(t).catch(()=>this.#t.delete(t))}return this.#t.get(t)}async row(t,e){
let s=t.files.length?await this.get(t.files[st(t,e)]):{};return Object.hasOwn(s,e)?s[e]:void 0}async rows(t,e,s){let r=t.
files.slice(Math.max(st(t,e),0),st(t,s)+1),o=await Promise.all(r.map(a=>this.get(a)));return t.nested?(await Promise.all(
o.map(a=>this.rows(a,e,s)))).flat():o.flatMap(Object.entries).filter(([a])=>e<=a&&a<=s)}async card(t){let e=this.manifest.
summaries_per_file;return(await this.get(this.manifest.summaries[Math.floor(t/e)]))[t%e]}};function st(n,t){return n.starts.
findLastIndex(e=>e<=t)}function L(n){let t=0;return n.map(e=>t+=e)}var Ct=["kind","tag","source","lang"],U=[...Ct,"language"];function C(n){let[t]=n.toLowerCase().split(/[-_.@]/);return t===
"cn"?"zh":t}async function H(n,t,e){let{fields:s,labels:r}=await n.get(n.settings.filters),o=Object.keys(s[t]),a=t==="la\
ng"?C(e):e.toLowerCase(),i=o.find(c=>c===e)??o.find(c=>c.toLowerCase()===a||t==="tag"&&c===r[a]);if(!i&&t!=="lang")throw d(
`there is no ${t} "${e}". Use one of: ${o.join(", ")}.`,400);return new Set(i?L(s[t][i]):[])}async function jt(n,t){let{
fields:e}=await n.get(n.settings.filters),s=new Set(t),r=o=>Object.entries(e[o]).map(([a,i])=>[a,L(i).filter(c=>s.has(c)).
length]).filter(([,a])=>a).sort((a,i)=>i[1]-a[1]);return Object.fromEntries(Ct.map(o=>[o,Object.fromEntries(r(o))]))}var Pt={\u00DF:"ss",\u00E6:"ae",\u0153:"oe",\u00F8:"o",\u0142:"l",\u0111:"d",\u00F0:"d",\u00FE:"th",\u0127:"h"},$e=new Map(
[...Object.entries(Pt),...Object.entries(Pt).map(n=>n.map(t=>t.toUpperCase())),...Object.entries({"\u1E9E":"SS",\u0131:"\
i",\u03C2:"\u03C3",\u03A3:"\u03C3"})]),Wt=new Map;function j(n){return n.normalize("NFD").replace(/[\u0300-\u036f]/g,"").
replace(/[^ -~]/g,e=>$e.get(e)??e).normalize("NFC")}function It(n){for(let[t,e]of Object.entries(n))Wt.set(t,e)}function Z(n){
return[...n].map(t=>Wt.get(t)??t)}var kt=B("skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl sky:sky news:news howe:h\
owe atlas:atlas cosmos:cosmos bias:bias andes:andes"),Oe=B("tional:tion enci:ence anci:ance abli:able entli:ent izer:ize\
 ization:ize ational:ate ation:ate ator:ate alism:al aliti:al alli:al fulness:ful fulli:ful ousli:ous ousness:ous ivenes\
s:ive iviti:ive biliti:ble bli:ble ogist:og ogi:og lessli:less li"),Ee=B("tional:tion ational:ate alize:al icate:ic icit\
i:ic ical:ic ful ness ative"),Te=B("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion"),_e={ogi:/l$/,
li:/[cdeghkmnrt]$/,ion:/[st]$/},Ne=/^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers|.*?[aeiouy][^aeiouy]|.*)/,
Le=/^(?:.*?[aeiouy][^aeiouy]|.*)/,zt=/(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;function B(n){let t=n.
split(" ").map(e=>[...e.split(":"),""].slice(0,2));return new Map(t.sort((e,s)=>s[0].length-e[0].length))}function Ae(n){
return n.endsWith("sses")?n.slice(0,-2):/ie[sd]$/.test(n)?n.slice(0,n.length>4?-2:-1):/[aeiouy].*[^su]s$/.test(n)?n.slice(
0,-1):n}function be(n,t){let[,e,s]=n.match(/^(.*?)(eed(?:ly)?|(?:ed|ing)(?:ly)?|)$/);return s.startsWith("eed")?e.length<
t||/^(succ|proc|exc)$/.test(e)?n:`${e}ee`:s==="ing"&&/^[^aeiouy]y$/.test(e)?`${e[0]}ie`:s==="ing"&&/^(even|cann|inn|earr|herr|out)$/.
test(e)||!s||!/[aeiouy]/.test(e)?n:/(at|bl|iz)$/.test(e)?`${e}e`:/([bdfgmnprt])\1$/.test(e)?/^[aeo]..$/.test(e)?e:e.slice(
0,-1):e.length===t&&zt.test(e)?`${e}e`:e}function at(n,t,e){let[s,r]=[...t].find(([a])=>n.endsWith(a))??["",""],o=n.slice(
0,n.length-s.length);return o.length>=e&&(_e[s]?.test(o)??!0)?o+r:n}function vt(n){if(n.length<3||kt.has(n))return kt.get(
n)??n;let t=n.replace(/^y/,"Y").replace(/([aeiouy])y/g,"$1Y"),e=t.match(Ne)[0].length,s=e+t.slice(e).match(Le)[0].length;
t=be(Ae(t),e).replace(/(.[^aeiouy])[yY]$/,"$1i"),t=at(t,Oe,e),t=at(t,Ee,t.endsWith("ative")?s:e),t=at(t,Te,s);let r=t.slice(
0,-1),o=r.length>=s||r.length>=e&&!zt.test(r);return(t.endsWith("e")&&o||t.endsWith("ll")&&r.length>=s)&&(t=r),t.replaceAll(
"Y","y")}var it="\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\uac00-\\ud7a3",
Dt=`(?![${it}])[\\p{L}\\p{N}_][\\u0300-\\u036f]*`,Me="(?<![0-9A-Za-z_.)\\]-])(?:--|[-.@$#])(?=[A-Za-z])",Re="(?<=[A-Za-z\
])(?:\\+\\+(?![A-Za-z+])|#(?![0-9A-Za-z#]))",Ce={\u00E4:"ae",\u00F6:"oe",\u00FC:"ue"},je=10,Ft=80,Pe=new RegExp(`^[${it}\
]`,"u"),b="\u3041",y="~",T=new RegExp(`[${it}]+|(?:${Me})?${Dt}(?:[.-]?${Dt})*(?:${Re})?`,"gu"),J=/[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*(?:(?![A-Z])[\p{L}\p{Nl}\p{No}])+|[A-Z]+|\p{Nd}+/gu;
function $(n){return Pe.test(n)}function O(n){return/^[-.@$#]|[+#]$/.test(n)}function ct(n){return n.replace(/[\xad\u200b\u2060\ufeff]/g,
"").normalize("NFKC")}function A(n){let t=n.replaceAll("_","");return/^[a-z]+$/.test(t)?vt(t):t}function m(n){let t={ordered:[],
wholes:[],words:[]};for(let e of ct(n).match(T)??[]){let s=$(e)?Z(e):[];for(let[r,o]of s.entries())t.ordered.push(o+(s[r+
1]??""));s.length||We(e,t)}return t}function We(n,t){let[,e,s,r]=n.match(/^([-.@$#]*)(.*?)([+#]*)$/u),o=j(s),a=t.ordered.
length;for(let h of o.split("-"))Ie(h.split("."),t);if([...s].length>Ft||t.ordered.length===a)return;let i=o.match(J).map(
h=>h.toLowerCase());o.includes("-")&&!o.includes(".")&&t.wholes.push(A(i.join("")));let c=s.toLowerCase().replace(/[äöü]/g,
h=>Ce[h]);c!==s.toLowerCase()&&/^\p{L}+$/u.test(s)&&t.wholes.push(A(j(c).toLowerCase()));let[l]=o.split("."),u=e==="-"&&
/^[A-Z]$/.test(l)?".":"";e&&t.wholes.push(e+l.toLowerCase().replaceAll("_","-")+u),r&&i.at(-1).length===1?t.ordered[t.ordered.
length-1]=i.at(-1)+r:r&&t.wholes.push(i.at(-1)+r)}function Ie(n,t){let e="";for(let s of n.filter(r=>[...r].length<=Ft)){
let r=(s.match(J)??[]).map(a=>a.toLowerCase()),o=A(r.join(""));t.ordered.push(...r.map(A)),t.words.push(...r.filter(a=>/^\p{L}{3,}$/u.
test(a))),r.length>1&&(t.wholes.push(o),t.words.push(s.replace(/^_+|_+$/g,"").toLowerCase())),e&&o&&t.wholes.push(`${e}.${o}`),
e=o}}function lt(n){let t=s=>s<b,e=(s,r)=>t(s)&&t(n[r+1])?y+s+y+n[r+1]:[];return[...n.flatMap(e),...n.filter(s=>!t(s)).map(
s=>y+[...s][0])]}function Gt(n){let t=n.filter(e=>!["a","an","the"].includes(e));return t.length&&t.length<=je?[y+y+t.join(
y)]:[]}function k(n){let{ordered:t,wholes:e}=m(n);return` ${[...t,...e].join(" ")} `}function M(n){let{ordered:t}=m(n);return t.
length?` ${t.join(" ")}${$(t.at(-1))?"":" "}`:""}function z(n,t){let e=(n.match(T)??[]).flatMap(r=>{let{ordered:o,wholes:a}=m(
r);return $(r)?o.length>1?o.slice(0,-1):[`${o[0]}*`]:[...o,...a]}),s=e.filter(r=>!t.includes(r));return[...new Set(s.length?
s:e)]}var Ut=16,ke=48,K=class{#e;#t;#n;#s;#r=new Map;constructor(t,e,s,r){[this.#e,this.#t,this.#n,this.#s]=[t,e,s,r]}isIn(t){
return this.#s(t)&&this.#r.get(t)}async read(t){if(!this.#s(t))return;let e=await this.#e.card(t),s=c=>this.#n.every(({places:l})=>l.
get(t)>>c&1),r=[...e.texts.keys()].filter(c=>e.texts.length===1||s(c)),o=await Promise.all(r.map(c=>ut(this.#e,e,c))),i=[
e.name??"",e.title,e.summary,...o.flat().flatMap(c=>c.slice(0,2))].some(c=>k(c).includes(this.#t));this.#r.set(t,i)}};async function ut(n,t,e){
return(await n.get(t.texts[e]))[`${t.id}/${e}`]}async function Ht(n,t,e){let s=r=>n.passes?n.passes(r):!0;for(let r=0;;r+=
Ut){t=t.filter(i=>s(i)!==!1);let o=t.filter(i=>s(i)===void 0);if(!o.length||r>=ke&&t.indexOf(o[0])>=e)return{numbers:t,approximate:o.
length>0};let a=o.slice(0,Ut);await Promise.all(a.flatMap(i=>n.phrases.map(c=>c.read(i))))}}function R(n){return n.toUpperCase().toLowerCase().replaceAll("\u03C2","\u03C3")}function N(n){return R(n).replace(/[^\p{L}\p{N}]+/gu,
"")}function Y(n){return n.trim().replace(/^`+|`+$/g,"").replace(/\(.*\)$/,"").replace(/::|\b#\b/g,".")}function mt(n){return n.
length<4?0:n.length<9?1:2}async function ft(n,t,e){return(await Promise.all(t.map(r=>n.row(n.settings.names,r)))).flatMap(
r=>r??[]).map(([r,o,a,i,c])=>({name:r,number:o,cost:a,isMapping:i,isInternal:c,looseness:e(r)})).filter(({looseness:r})=>r>=
0)}function ht(n){let t=(s,r)=>s.looseness-r.looseness||s.isMapping-r.isMapping||s.isInternal-r.isInternal||s.cost-r.cost||
(s.name<r.name?-1:1),e=new Set;return n.sort(t).filter(({number:s})=>!e.has(s)&&e.add(s))}async function Bt(n,t){let[e]=t.
split("."),{short_names:s}=await n.get(n.settings.totals);return s.filter(([r])=>r===e).map(([,r])=>r+t.slice(e.length))}
async function gt(n,t){let e=Y(t),s=e.split(/[\s.]+/).map(N).slice(-12),r=new Set(s.map((l,u)=>s.slice(u).join("")).filter(
Boolean)),o=await ft(n,[...r],l=>{let u=l.split(".").some((h,f,p)=>N(p.slice(f).join(""))===N(e));return[l===e,l.endsWith(
`.${e}`),R(l)===R(e),R(l).endsWith(`.${R(e)}`),u&&l.endsWith("_")===e.endsWith("_"),u].indexOf(!0)}),a=ht(o);if(a[0]?.looseness<=
1&&!a[0].isMapping)return a;let i=await Bt(n,e),c=i.map(l=>N(l.split(".").at(-1)));return ht([...a,...await ft(n,c,l=>i.
includes(l)?0:-1)])}async function Jt(n,t){let e=Y(t),s=N(e.split(".").at(-1)),r=mt(e);if(!r||!s)return[];let o=(await dt(
n,n.settings.spellings,s,r)).slice(0,50),a=[e,...e.includes(".")?await Bt(n,e):[]],i=o.map(([,l])=>l),c=a.map(l=>ft(n,i,
u=>{let h=u.split(".").slice(-l.split(".").length).join("."),f=pt(N(l),N(h));return f<=r?7+2*f-(pt(l,h)<=f):-1}));return ht(
(await Promise.all(c)).flat())}async function dt(n,t,e,s){let r=[e.length-s,e.length+s].map(i=>`${Math.max(i,0)}`.padStart(
3,"0"));return(await n.rows(t,...r)).flatMap(([,i])=>i).map(i=>[pt(e,i),i]).filter(([i])=>i<=s).sort(([i],[c])=>i-c)}async function Kt(n,t){
let e=N(t.split(".").at(-1)),s=await n.rows(n.settings.names,.../[*?][^.]*$/.test(t)?["","\uFFFF"]:[e,e]),r=[...R(t)],o=a=>Zt(
[...a],r)||Zt([...a],["*",".",...r]);return new Set(s.flatMap(([,a])=>a.filter(([i])=>o(R(i))).map(i=>i[1])))}function Zt(n,t){
let e=[!0,...n.map(()=>!1)];for(let s of t){let r=e.indexOf(!0);if(r<0)return!1;e=e.map((o,a,i)=>s==="*"?a>=r:a>0&&i[a-1]&&
(s==="?"||s===n[a-1]))}return e.at(-1)}function pt(n,t){let e,s=Array.from({length:t.length+1},(r,o)=>o);for(let r=0;r<n.
length;r++){let o=[r+1];for(let a=0;a<t.length;a++){let i=r&&a&&n[r]===t[a-1]&&n[r-1]===t[a],c=s[a]+(n[r]!==t[a]);o.push(
Math.min(c,s[a+1]+1,o[a]+1,i?e[a-1]+1:c))}[e,s]=[s,o]}return s.at(-1)}async function P(n,t){let e=t.endsWith("*"),s=e?t.slice(0,-1):t,r=new Map,o=new Map;for(let[,a]of await n.rows(n.settings.
terms,s,e?`${s}\uFFFF`:s)){let[i,c,l=[]]=a;for(let[u,h]of L(i).entries())r.set(h,Math.max(r.get(h)??0,c[u]));for(let u=0;u<
l.length;u+=2)o.set(l[u],o.get(l[u])|l[u+1])}return{term:t,levels:r,places:o}}async function W(n,t){return(await P(n,t)).
levels.size}var ze=6,ve=3,De=10,Yt=/[^.-]+/g;async function Qt(n,{text:t,words:e}){let s=e.match(T)??[],r=e?await gt(n,e):[];if(s.some(
f=>/^-|[+#]$/.test(f))&&(r=r.filter(({looseness:f})=>f<=ve)),r.length||!s.length)return{words:e,names:r,longer:[],corrected:null};
let o=s.flatMap(f=>$(f)?[]:f.match(Yt)).filter(f=>!O(f)),a=o.length>0&&s.at(-1).endsWith(o.at(-1)),i=a?await Fe(n,o.at(-1)):
[];if(s.length===1&&a&&!O(s[0])&&!e.endsWith(".")){let{ordered:f,wholes:p}=m(s[0]);await qt(n,[...f,...p])||(r=await Jt(
n,e))}let l=!r.length||r[0].looseness>=De?o.slice(0,i.length?-1:void 0):[],u=await Ge(n,l,r.length?1:2);if(r.length&&!i.
length&&!(u.size&&o.length===1)){let f=r[0].name.split(".").slice(-Y(e).split(".").length).join(".");return{words:f,names:r,
longer:i,corrected:t.replace(e,()=>f)}}if(!u.size)return{words:e,names:r,longer:i,corrected:null};let h=f=>f.replace(T,p=>p.
replace(Yt,x=>u.get(x)??x));return{words:h(e),names:await gt(n,h(e)),longer:i,corrected:h(t)}}async function yt(n,t){let e=j(
t).toLowerCase().replace(/[^\p{L}\p{N}_]/gu,"").replace(/^_+/,""),s=e.replaceAll("_",""),r=e.length>2?await n.rows(n.settings.
words,e,`${e}\uFFFF`):[],o=new Set(r.map(([a])=>A(a)).filter(a=>!a.startsWith(s)));return s?[`${s}*`,...[...o].sort()]:[]}
async function Fe(n,t){let{ordered:e,wholes:s,words:r}=m(t);if(!e.length)return[];let[o,a]=await Promise.all([W(n,s.at(-1)??
e.at(-1)),s.length||!r.length||n.row(n.settings.words,r[0])]);return o&&a?[]:wt(await yt(n,t),i=>W(n,i))}async function Ge(n,t,e){
let r=(await wt([...new Set(t)],async o=>{let{ordered:a,wholes:i,words:c}=m(o),l=await wt(i,u=>W(n,u));return c.length&&
!l.length&&!await qt(n,a)})).slice(0,ze).map(async o=>[o,await Ue(n,o,e)]);return new Map((await Promise.all(r)).filter(
([,o])=>o))}async function Ue(n,t,e){let s=j(t).toLowerCase(),r=Math.min(e,mt(s)),o=r?await dt(n,await n.get(n.settings.
words_by_length),s,r):[],a=o.filter(([c])=>c===o[0][0]).map(([,c])=>c),i=await Promise.all(a.sort().map(c=>W(n,A(c))));return a[i.
indexOf(Math.max(...i))]}async function qt(n,t){return(await Promise.all(t.map(e=>W(n,e)))).every(Boolean)}async function wt(n,t){
let e=await Promise.all(n.map(t));return n.filter((s,r)=>e[r])}var Vt=`(${U.join("|")}|name|param):(?=[^\\s:])`,xt='-(?=["(]?[\\p{L}_])',He=new RegExp(`\\s(OR|AND)\\s|(^|[\\s(])NOT\\s+\\S|\
\\S\\s+${xt}|(^|[\\s(])${xt}.+\\s\\S|(^|[\\s(-])${Vt}|(^|[\\s(])"[^"]+"($|[\\s)])|[\\p{L}\\p{N}][._]?\\*($|[\\s)])`,"u"),
Ze=new RegExp(`[()]|${xt}|(?:${Vt})?(?:"([^"]*)"|([^\\s()]+))`,"gu");function Xt(n){return He.test(n)}async function te(n,t){
let e=ee([...t.matchAll(Ze)],!0).all,s=c=>c.text&&!c.field&&!c.isQuoted&&!c.text.endsWith("*"),r=e.filter(c=>!s(c)),o={terms:[],
phrases:[]};if(!r.every(c=>c.not||c.field)){let c=await Q(n,{all:e},o);return{text:t,words:"",terms:[...new Set(o.terms)],
phrases:o.phrases,passes:c}}let a=e.flatMap(c=>s(c)?c.text:[]).join(" "),i=await Q(n,{all:r},o);return{text:t,words:M(a)&&
a,terms:[],phrases:o.phrases,passes:i}}function ee(n,t){let e=i=>n[0]?.[0]===i&&n.shift(),s=(i,c,l)=>()=>{let u=[l()];for(;n.
length>1&&e(i);)u.push(l());return u.length>1?{[c]:u}:u[0]},r=()=>{if(n.length>1&&(e("NOT")||e("-")))return{not:r()};if(e(
"("))return ee(n);let[i,c,l,u]=n.shift();return{field:c,text:l??u??i,isQuoted:l!==void 0}},o=s("OR","any",s("AND","all",
r)),a=[];for(;n.length&&(t||!e(")"));){let i=o(),c=["kind","source","language"].includes(i.field)&&a.find(({field:l})=>l===
i.field);c?c.any=[...c.any??[{...c}],i]:a.push(i)}return{all:a}}async function Q(n,t,e){if(t.not){let s=await Q(n,t.not,
{...e,terms:[]});return s&&(r=>s(r)===void 0?void 0:!s(r))}if(t.all??t.any){let s=await Promise.all((t.all??t.any).map(r=>Q(
n,r,e)));return s.some(Boolean)?ne(s.filter(Boolean),!!t.any):void 0}if(t.field)return se(await Be(n,t.field,t.text));if(M(
t.text))return t.isQuoted?St(n,t.text,e):Je(n,t.text,e)}function ne(n,t){return e=>{let s=n.map(r=>r(e));return s.includes(
t)?t:s.includes(void 0)?void 0:!t}}function se(n){return t=>n.has(t)}async function Be(n,t,e){return t==="name"?Kt(n,e):
t!=="param"?H(n,t,e):new Set(L(await n.row(await n.get(n.settings.params),e.replace(/^\*+/,""))??[]))}async function Je(n,t,e){
let{ordered:s,wholes:r}=m(t),o=[St(n,t,e,t.endsWith("*"))],a=r.length===1&&/^[\p{L}_][\p{L}\p{N}_]*$/u.test(t)?r:[];if(t.
endsWith("*")&&!s.some($))a=await yt(n,t),e.terms.push(...a);else for(let[i,c]of(await n.get(n.settings.totals)).synonyms)
i===M(t)&&M(c)&&o.push(St(n,c,e));return o.push(...a.map(async i=>se((await P(n,i)).levels))),ne(await Promise.all(o),!0)}
async function St(n,t,e,s){e.terms.push(...z(t,n.settings.question_words));let{ordered:r,wholes:o}=m(t),a=s?M(t).trimEnd():
M(t),i=[...r.slice(0,-1),r.at(-1)+(a.endsWith(" ")?"":"*")],c=i.filter((f,p)=>!(p&&/^.\*?$/u.test(f)&&$(f)&&$(i[p-1]))),
l=await Promise.all([...c,...o.filter(O)].map(f=>P(n,f))),u=f=>l.every(({levels:p})=>p.has(f));if(c.length===1)return u;
let h=new K(n,a,l,u);return e.phrases.push(h),f=>h.isIn(f)}async function re(n,t){let{query_chars:e,simplifications:s}=n.settings;if([...t].length>e)throw d(`the query has more th\
an ${e} characters. Shorten it.`,400);let r=ct(t).replace(/[“”]/g,'"').replace(/\s+/g," ").trim();return[...r].some(
o=>o>=b)&&It(await n.get(s)),Xt(r)?te(n,r):{text:r,words:r,terms:[],phrases:[]}}async function oe(n,t,e){let{emphasis:s,
question_words:r,totals:o}=n.settings,a=u=>u.startsWith(y)?u.startsWith(y+y)?s.heading:s.hint:u.includes(".")||O(u)?s.exact:
1,{ordered:i}=m(t),c=[...z(t,r),...e,...lt(i),...Gt(i)],l=new Map(c.map(u=>[u,a(u)]));for(let[u,h]of(await n.get(o)).synonyms){
if(!` ${i.join(" ")} `.includes(u))continue;let f=z(h,r),p=f.filter(g=>[...g].length>1),x=lt(m(h).ordered).filter(g=>g.at(
-1)<b);for(let g of[...p.length?p:f,...x])l.has(g)||l.set(g,s.synonym)}return l}var Ke=[Ye,Qe,qe,Ve];function ae(n,t){let e=Ke.map(o=>o(t,n.settings.points)),s=o=>Math.round(1e6*e.reduce((a,i)=>a+i(o),
0))/1e6,r=t.numbers.map(o=>[o,s(o)]);return new Map(r.sort((o,a)=>a[1]-o[1]||o[0]-a[0]))}function Ye({all:n,totals:t},e){
let s=n.map(({term:r,weight:o,levels:a})=>{let i=r[0]>=b||r.at(-1)>=b?t.with_cjk:t.priors.length;return e.level*o*Math.log(
(i+1)/(a.size+.5))});return r=>n.reduce((o,{levels:a},i)=>o+s[i]*(a.get(r)??0),0)}function Qe({totals:n},t){return e=>n.
priors[e]*t.prior}function qe({names:n},t){return e=>{if(!n.has(e))return 0;let{looseness:s,cost:r,isInternal:o}=n.get(e);
return t.name-t.looseness*s-(o&&s?t.internal:0)-r}}function Ve({words:n,lists:t},e){let s=n.match(T)?.[0]===n?t.filter(({
term:r})=>O(r)):[];return r=>s.some(({levels:o})=>o.has(r))?e.signed:0}async function ie(n,t,e){let s=async(f,p)=>{let x=[...await oe(n,f,p)];return Promise.all(x.map(async([g,S])=>({weight:S,
...await P(n,g)})))},[r,o]=await Promise.all([Qt(n,t),n.get(n.settings.totals),s(t.words,t.terms)]),a=(await s(r.words,[
...t.terms,...r.longer])).filter(({levels:f})=>f.size),i=(f,p)=>f.levels.size-p.levels.size||(f.term<p.term?-1:1),c=a.filter(
({term:f})=>!f.startsWith(y)).sort(i),l=f=>e.every(p=>p.has(f))&&t.passes?.(f)!==!1,u=new Map(r.names.map(f=>[f.number,f]));
return{numbers:t.words?Xe(c,[...u.keys()],l,n.settings.enough):[...Array(t.passes?n.manifest.count:0).keys()].filter(l),
words:r.words,corrected:r.corrected,all:a,lists:c,names:u,totals:o}}function Xe(n,t,e,s){let r=new Set(t.filter(e)),o=n.
filter(({term:a})=>[...a].length>1);for(let{levels:a}of o.length?o:n){if(r.size>=s||r.size>=s/10&&a.size>2*s)break;for(let i of a.
keys())e(i)&&r.add(i)}return[...r]}var V=160,I=30,tn=200;function ce(n){return n.replace(/[０-９Ａ-Ｚａ-ｚ＿]/g,t=>String.fromCharCode(t.charCodeAt(
0)-65248))}function v(n){return n.replace(/[\u{10000}-\u{10ffff}]/gu,"\uFFFD")}var X=class{#e;#t;#n;constructor(t){this.#e=
new Set(t.filter(s=>!s.endsWith("*"))),this.#t=t.filter(s=>s.endsWith("*")).map(s=>s.slice(0,-1));let e=t.filter(s=>!s.includes(
".",1)).map(s=>s.replace(/([a-z]{2})[ie]$|\*$/,"$1")).sort((s,r)=>r.length-s.length);this.#n=new RegExp(e.join("|").replace(
/[.+$]/g,"\\$&")||"(?!)","gu")}ofSummary(t){return{section:null,anchor:null,lang:null,snippet:t,highlights:this.#o(t)}}best(t,e,s){
let r=this.#s(t.map(([x,g])=>[k(x),k(g)]),e);if(!r.some(Boolean))return this.ofSummary(s);let[o,a,i,c,l,u]=t[r.indexOf(Math.
max(...r))],h=this.#r(a||o),f=u?{section:null,anchor:null}:{section:o||null,anchor:i};return{...l&&{url:f.anchor?`${l.split(
"#")[0]}#${i}`:l},...f,lang:c,snippet:h,highlights:this.#o(h)}}#s(t,e){let s=t.map(()=>0);for(let r of e){let o=r.endsWith(
"*")?` ${r.slice(0,-1)}`:` ${r} `,a=[...t.keys()].filter(i=>t[i].some(c=>c.includes(o)));for(let i of a){let[c,l]=t[i];s[i]+=
1+1/a.length+(c.includes(o)&&l.trim()?1/4:0)}}return s.map(r=>Math.round(r*1e6))}#r(t){let e=v(t),s=this.#l(t),[r,o]=[0,
-1];s.forEach(([i],c)=>{let l=Math.min(i+V-I,`${e}
`.indexOf(`
`,i)),h=new Set(s.slice(c).flatMap(([f,p])=>f<l?p:[])).size-e.startsWith(">>>",e.lastIndexOf(`
`,i)+1);h>o&&([r,o]=[i,h])});let a=e.slice(0,r).split(`
`);return en(t.split(`
`)[a.length-1],a.at(-1).length)}#l(t){let e=ce(t).replaceAll("\u0130","i").toLowerCase(),s=[...e.matchAll(this.#n)].map(
o=>[o.index,o.index+o[0].length]),r=v(t).length===t.length;return(s.length?s:[...this.#a(e)]).slice(0,tn).map(([o,a])=>[
r?o:v(t.slice(0,o)).length,e.slice(o,a)])}#o(t){let e=[];for(let[s,r]of this.#a(ce(t))){let o=e.at(-1);o&&s<=o[1]+"._-".
includes(t[s-1])?o[1]=Math.max(r,o[1]):e.push([s,r])}return e.map(s=>s.map(r=>v(t.slice(0,r)).length))}*#a(t){for(let e of t.
matchAll(T)){if($(e[0])){let i=Z(e[0]);for(let[c,l]of[...e[0].matchAll(/.(?=(.?))/gu)].entries()){let u=e.index+l.index;
this.#e.has(i.slice(c,c+2).join(""))?yield q(u,l[0]+l[1]):this.#t.includes(i[c])&&(yield q(u,l[0]))}continue}let{ordered:s,
wholes:r}=m(e[0]),o=[...s,...r].filter(i=>this.#c(i)),a=o.length&&!o.some(O)?[...this.#u(e[0],e.index)]:[];o.length&&(yield*a.
length?a:[q(e.index,e[0])])}}*#u(t,e){for(let s of t.matchAll(/[^.@$#+-]+/g))for(let r of this.#i(s[0])?s[0].matchAll(/.+/g):
s[0].matchAll(J))this.#i(r[0])&&(yield q(e+s.index+r.index,r[0]))}#i(t){let{ordered:e,wholes:s}=m(t);return[...s,...e.length===
1?e:[]].some(r=>this.#c(r))}#c(t){return this.#e.has(t)||this.#t.some(e=>t.startsWith(e))}};function q(n,t){return[n,n+t.
length]}function en(n,t){let e=v(n),s=t>2*I?Math.max(0,Math.min(t-I,e.length-V)):0,r=s+V,[o,a]=[e.indexOf(" ",s),e.lastIndexOf(
" ",r-1)];for(s&&o>=0&&o<s+I/2&&(s=o+1);s&&/[0-9A-Za-z]/.test(e[s-1])&&s<r-V+I/2;)s+=1;return r<e.length&&a>=r-I/2&&(r=a),
(s?"\u2026":"")+[...n].slice(s,r).join("")+(r<e.length?"\u2026":"")}var nn=6;function tt(n,{limit:t,offset:e},s){let[r,o]=[Number(t??s),Number(e??0)];if(!(r>=0&&o>=0))throw d("a limit or a\
n offset must be a number, and not negative.",400);return n.slice(o,o+r)}function Ot({summaries:n,texts:t,...e},s){return{
...e,summary:s&&Object.hasOwn(n,s)&&n[s]||e.summary}}function $t(n){return[n].flat().filter(Boolean)}async function le(n,t,e){
let s=$t(e.lang).map(C),r=s[0]??(e.reading&&C(e.reading)),[o,...a]=await Promise.all([re(n,t),...U.filter(w=>$t(e[w]).length).
map(async w=>{let F=await Promise.all($t(e[w]).map(_=>H(n,w,_)));return new Set(F.flatMap(_=>[..._]))})]),i=await ie(n,o,
a),{lists:c,names:l,corrected:u}=i,h=ae(n,i),f=Number(e.offset??0)+tt(i.numbers,e,10).length,{numbers:p,approximate:x}=await Ht(
o,[...h.keys()],f),g=new X(c.map(({term:w})=>w));async function S(w){let F=Math.round(h.get(w)*1e3)/1e3,_=await n.card(w),
G={...Ot(_,r),versions:[]},nt=c.filter(({levels:E})=>E.has(w)).slice(0,nn);if(l.has(w)||!nt.length||!_.texts.length)return{
...G,...g.ofSummary(G.summary),score:F};let fe=sn(_.texts.length,nt.map(({places:E})=>E.get(w))),he=await ut(n,_,fe),pe=nt.
map(({term:E})=>E),Et=he.filter(([,,,E])=>!s.length||s.includes(E));return Et.sort((E,me)=>(me[3]===r)-(E[3]===r)),{...G,
...g.best(Et,pe,G.summary),score:F}}let[D,...ue]=await Promise.all([e.facets&&jt(n,p),...tt(p,e,10).map(S)]);return{query:t,
total:p.length,hits:ue,corrected:u,approximate:x,...D&&{facets:D}}}function sn(n,t){let e=Array(n).fill(0);for(let s of t){
let r=[...e.keys()].filter(o=>s>>o&1);for(let o of r)e[o]+=1+1/r.length}return e.indexOf(Math.max(...e))}var rn=1e3,on=1e3;async function gs(n=new URL(".",import.meta.url)){let t=Tt(n),e=await ot(t),s=Date.now();async function r(){
s=Date.now(),e=await ot(t,e)}async function o(a){let i=e,c=Date.now()-s>rn&&an(on,r()),[{value:l,reason:u}]=await Promise.
allSettled([a(i),c]);if(u?.isMissing&&e===i&&await r(),e!==i)return a(e);if(u)throw u;return l}return{search:(a,i)=>o(c=>le(
c,String(a??""),i??{})),entry:a=>o(i=>cn(i,a)),tree:(a=[],i={})=>o(c=>ln(c,a,i)),version:()=>o(a=>JSON.stringify(a.manifest)),
link:a=>_t(a,new URL("index.html",t))}}function an(n,t){return new Promise((e,s)=>{let r=setTimeout(e,n);t.then(e,s).finally(
()=>clearTimeout(r))})}async function cn(n,t){let e=async i=>n.row(await n.get(i),t),{entries:s,pages:r}=n.manifest,[o,a]=await Promise.
all([e(s),e(r)]);if(!o)throw d(`no entry has the id "${t}".`,404);return{html:a,...o}}async function ln(n,t,e){let{tree:s,
translated_trees:r}=n.manifest,o=e.lang?C(e.lang):"",[{categories:a,members:i},c]=await Promise.all([n.get(s),Object.hasOwn(
r,o)&&n.get(r[o])]),l=et(c||a,t)??et(a,t);for(let S of Object.values(r))l??=et(await n.get(S),t);if(!l)throw d(`there is\
 no category "${t.join(" > ")}".`,404);let u={path:[],introduction:"",children:c||a},h=l.reduce((S,D)=>S.children[D],u),
f=JSON.stringify(h.path),p=t.length?await n.row(i,f+o)??await n.row(i,f):[],g=(await Promise.all(tt(p,e,100).map(S=>n.card(
S)))).map(S=>Ot(S,o));return{path:h.path,introduction:h.introduction,categories:h.children,entries:g}}function et(n,[t,...e]){
if(t===void 0)return[];let s=n.findIndex(o=>o.title===t),r=n[s]&&et(n[s].children,e);return r&&[s,...r]}export{gs as open};
