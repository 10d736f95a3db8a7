function _t(n){let t=new URL(n,globalThis.location?.href);return t.pathname.endsWith("/")||(t.pathname+="/"),t}function Mt(n,t){
let e=n.kind==="thread"?"":n.url??"";if(/^https?:\/\//i.test(e))return e;if(/^(\.\.\/|\/(?![/\\\s]))/.test(e))return new URL(
e,t).href;let s=new URL(t);return s.search=new URLSearchParams({entry:n.id,...n.lang&&{lang:n.lang}}),s.hash=n.anchor||(n.
section?xe(n.section):""),s.href}function xe(n){return n.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var $e={
400:"query",404:"unknown",409:"unknown",422:"query"};function $(n,t,e=$e[t]??"unavailable"){return Object.assign(new Error(
n),{status:t,code:e})}var Oe=8e3,Ee=12e3,Lt=globalThis.location?1/0:5,Nt=[],At=0;function Rt(n,t={}){return bt(n,t,Oe).catch(e=>{if(e.code!=="\
timeout")throw e;return bt(n,t,Ee)})}async function bt(n,t,e){let s=new AbortController,r=setTimeout(function o(){let a=At+
e-Date.now();a>0?r=setTimeout(o,a):s.abort()},e);Lt--<=0&&await new Promise(o=>Nt.push(o));try{let o=await fetch(n,{...t,
signal:s.signal}),a=o.body.getReader(),i=[];for(let c=await a.read();!c.done;c=await a.read())i.push(c.value),At=Date.now();
return{status:o.status,json:await Te(new Blob(i)).catch(()=>{})}}catch{throw s.signal.aborted?$(`${n} did not answer in \
time.`,void 0,"timeout"):$(`${n} could not be reached.`,void 0,"offline")}finally{clearTimeout(r),Lt++,Nt.shift()?.()}}async function Te(n){
let[t,e]=new Uint8Array(await n.slice(0,2).arrayBuffer()),s=t===31&&e===139;return new Response(s?n.stream().pipeThrough(
new DecompressionStream("gzip")):n).json()}var _e=2;async function Ct(n,t){let{status:e,json:s}=await Rt(n,t);if(e===200&&s!==void 0)return s;let r=e<500,o=r?`${n}\
 is missing, or is not JSON.`:`${n} answered ${e}.`;throw Object.assign($(o),{isMissing:r})}async function at(n,t){let e=await Ct(
new URL("manifest.json",n),{cache:"no-cache"});if(e.version!==_e)throw $(`${n} has another version than this script. Rel\
oad the page.`,void 0,"outdated");return JSON.stringify(e)===JSON.stringify(t?.manifest)?t:new ot(n,e)}var ot=class{#e;#t=new Map;constructor(t,e){
this.#e=t,this.manifest=e,this.settings=e.search}get(t){if(!this.#t.has(t)){let e=t.startsWith("z")?`data/${t}.json.gz`:
`data/${t}.json`;this.#t.set(t,Ct(new URL(e,this.#e))),this.#t.get(t).catch(()=>this.#t.delete(t))}return this.#t.get(t)}async row(t,e){
let s=t.files.length?await this.get(t.files[rt(t,e)]):{};return Object.hasOwn(s,e)?s[e]:void 0}async rows(t,e,s){let r=t.
files.slice(Math.max(rt(t,e),0),rt(t,s)+1),o=await Promise.all(r.map(a=>this.get(a)));return t.nested?(await Promise.all(
o.map(a=>this.rows(a,e,s)))).flat():o.flatMap(Object.entries).filter(([a])=>e<=a&&a<=s)}async card(t){let e=this.manifest.
summaries_per_file;return(await this.get(this.manifest.summaries[Math.floor(t/e)]))[t%e]}};function rt(n,t){return n.starts.
findLastIndex(e=>e<=t)}function C(n){let t=0;return n.map(e=>t+=e)}var jt=["kind","tag","source","lang"],Z=[...jt,"language"];function P(n){let[t]=n.toLowerCase().split(/[-_.@]/);return t===
"cn"?"zh":t}async function B(n,t,e){let{fields:s,labels:r}=await n.get(n.settings.filters),o=Object.keys(s[t]),a=t==="la\
ng"?P(e):e.toLowerCase(),i=o.find(c=>c===e)??o.find(c=>c.toLowerCase()===a||t==="tag"&&c===r[a]);if(!i&&t!=="lang")throw $(
`there is no ${t} "${e}". Use one of: ${o.join(", ")}.`,400);return new Set(i?C(s[t][i]):[])}async function kt(n,t){let{
fields:e}=await n.get(n.settings.filters),s=new Set(t),r=o=>Object.entries(e[o]).map(([a,i])=>[a,C(i).filter(c=>s.has(c)).
length]).filter(([,a])=>a).sort((a,i)=>i[1]-a[1]);return Object.fromEntries(jt.map(o=>[o,Object.fromEntries(r(o))]))}var Wt={\u00DF:"ss",\u00E6:"ae",\u0153:"oe",\u00F8:"o",\u0142:"l",\u0111:"d",\u00F0:"d",\u00FE:"th",\u0127:"h"},Me=new Map(
[...Object.entries(Wt),...Object.entries(Wt).map(n=>n.map(t=>t.toUpperCase())),...Object.entries({"\u1E9E":"SS",\u0131:"\
i",\u03C2:"\u03C3",\u03A3:"\u03C3"})]),Pt=new Map;function I(n){return n.normalize("NFD").replace(/[\u0300-\u036f]/g,"").
replace(/[^ -~]/g,e=>Me.get(e)??e).normalize("NFC")}function It(n){for(let[t,e]of Object.entries(n))Pt.set(t,e)}function J(n){
return[...n].map(t=>Pt.get(t)??t)}var zt=K("skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl sky:sky news:news howe:h\
owe atlas:atlas cosmos:cosmos bias:bias andes:andes"),Le=K("tional:tion enci:ence anci:ance abli:able entli:ent izer:ize\
 ization:ize ational:ate ation:ate ator:ate alism:al aliti:al alli:al fulness:ful fulli:ful ousli:ous ousness:ous ivenes\
s:ive iviti:ive biliti:ble bli:ble ogist:og ogi:og lessli:less li"),Ne=K("tional:tion ational:ate alize:al icate:ic icit\
i:ic ical:ic ful ness ative"),Ae=K("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion"),be={ogi:/l$/,
li:/[cdeghkmnrt]$/,ion:/[st]$/},Re=/^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers|.*?[aeiouy][^aeiouy]|.*)/,
Ce=/^(?:.*?[aeiouy][^aeiouy]|.*)/,vt=/(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;function K(n){let t=n.
split(" ").map(e=>[...e.split(":"),""].slice(0,2));return new Map(t.sort((e,s)=>s[0].length-e[0].length))}function je(n){
return n.endsWith("sses")?n.slice(0,-2):/ie[sd]$/.test(n)?n.slice(0,n.length>4?-2:-1):/[aeiouy].*[^su]s$/.test(n)?n.slice(
0,-1):n}function ke(n,t){let[,e,s]=n.match(/^(.*?)(eed(?:ly)?|(?:ed|ing)(?:ly)?|)$/);return s.startsWith("eed")?e.length<
t||/^(succ|proc|exc)$/.test(e)?n:`${e}ee`:s==="ing"&&/^[^aeiouy]y$/.test(e)?`${e[0]}ie`:s==="ing"&&/^(even|cann|inn|earr|herr|out)$/.
test(e)||!s||!/[aeiouy]/.test(e)?n:/(at|bl|iz)$/.test(e)?`${e}e`:/([bdfgmnprt])\1$/.test(e)?/^[aeo]..$/.test(e)?e:e.slice(
0,-1):e.length===t&&vt.test(e)?`${e}e`:e}function it(n,t,e){let[s,r]=[...t].find(([a])=>n.endsWith(a))??["",""],o=n.slice(
0,n.length-s.length);return o.length>=e&&(be[s]?.test(o)??!0)?o+r:n}function Dt(n){if(n.length<3||zt.has(n))return zt.get(
n)??n;let t=n.replace(/^y/,"Y").replace(/([aeiouy])y/g,"$1Y"),e=t.match(Re)[0].length,s=e+t.slice(e).match(Ce)[0].length;
t=ke(je(t),e).replace(/(.[^aeiouy])[yY]$/,"$1i"),t=it(t,Le,e),t=it(t,Ne,t.endsWith("ative")?s:e),t=it(t,Ae,s);let r=t.slice(
0,-1),o=r.length>=s||r.length>=e&&!vt.test(r);return(t.endsWith("e")&&o||t.endsWith("ll")&&r.length>=s)&&(t=r),t.replaceAll(
"Y","y")}var ct="\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\uac00-\\ud7a3",
Ft=`(?![${ct}])[\\p{L}\\p{N}_][\\u0300-\\u036f]*`,We="(?<![0-9A-Za-z_.)\\]-])(?:--|[-.@$#])(?=[A-Za-z])",Pe="(?<=[A-Za-z\
])(?:\\+\\+(?![A-Za-z+])|#(?![0-9A-Za-z#]))",Ie={\u00E4:"ae",\u00F6:"oe",\u00FC:"ue"},ze=10,Gt=80,ve=new RegExp(`^[${ct}\
]`,"u"),b="\u3041",O="~",L=new RegExp(`[${ct}]+|(?:${We})?${Ft}(?:[.-]?${Ft})*(?:${Pe})?`,"gu"),Y=/[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*(?:(?![A-Z])[\p{L}\p{Nl}\p{No}])+|[A-Z]+|\p{Nd}+/gu;
function T(n){return ve.test(n)}function M(n){return/^[-.@$#]|[+#]$/.test(n)}function lt(n){return n.replace(/[\xad\u200b\u2060\ufeff]/g,
"").normalize("NFKC")}function j(n){let t=n.replaceAll("_","");return/^[a-z]+$/.test(t)?Dt(t):t}function S(n){let t={ordered:[],
wholes:[],words:[]};for(let e of lt(n).match(L)??[]){let s=T(e)?J(e):[];for(let[r,o]of s.entries())t.ordered.push(o+(s[r+
1]??""));s.length||De(e,t)}return t}function De(n,t){let[,e,s,r]=n.match(/^([-.@$#]*)(.*?)([+#]*)$/u),o=I(s),a=t.ordered.
length;for(let h of o.split("-"))Fe(h.split("."),t);if([...s].length>Gt||t.ordered.length===a)return;let i=o.match(Y).map(
h=>h.toLowerCase());o.includes("-")&&!o.includes(".")&&t.wholes.push(j(i.join("")));let c=s.toLowerCase().replace(/[äöü]/g,
h=>Ie[h]);c!==s.toLowerCase()&&/^\p{L}+$/u.test(s)&&t.wholes.push(j(I(c).toLowerCase()));let[l]=o.split("."),f=e==="-"&&
/^[A-Z]$/.test(l)?".":"";e&&t.wholes.push(e+l.toLowerCase().replaceAll("_","-")+f),r&&i.at(-1).length===1?t.ordered[t.ordered.
length-1]=i.at(-1)+r:r&&t.wholes.push(i.at(-1)+r)}function Fe(n,t){let e="";for(let s of n.filter(r=>[...r].length<=Gt)){
let r=(s.match(Y)??[]).map(a=>a.toLowerCase()),o=j(r.join(""));t.ordered.push(...r.map(j)),t.words.push(...r.filter(a=>/^\p{L}{3,}$/u.
test(a))),r.length>1&&(t.wholes.push(o),t.words.push(s.replace(/^_+|_+$/g,"").toLowerCase())),e&&o&&t.wholes.push(`${e}.${o}`),
e=o}}function ut(n){let t=s=>s<b,e=(s,r)=>t(s)&&t(n[r+1])?O+s+O+n[r+1]:[];return[...n.flatMap(e),...n.filter(s=>!t(s)).map(
s=>O+[...s][0])]}function Ht(n){let t=n.filter(e=>!["a","an","the"].includes(e));return t.length&&t.length<=ze?[O+O+t.join(
O)]:[]}function G(n){let{ordered:t,wholes:e}=S(n);return` ${[...t,...e].join(" ")} `}function k(n){let{ordered:t}=S(n);return t.
length?` ${t.join(" ")}${T(t.at(-1))?"":" "}`:""}function H(n,t){let e=(n.match(L)??[]).flatMap(r=>{let{ordered:o,wholes:a}=S(
r);return T(r)?o.length>1?o.slice(0,-1):[`${o[0]}*`]:[...o,...a]}),s=e.filter(r=>!t.includes(r));return[...new Set(s.length?
s:e)]}var Ut=16,Ge=48,Q=class{#e;#t;#n;#r;#s;#o=new Map;constructor(t,e,s,r,o){let a=s.endsWith(" ")?"\\b":"";/^[\w ]+$/.test(
e)&&(this.#n=new RegExp(`\\b${e.match(/\w+/g).join("\\W+")}${a}`,"i")),[this.#e,this.#t,this.#r,this.#s]=[t,s,r,o]}isIn(t){
return this.#s(t)&&this.#o.get(t)}async read(t){if(!this.#s(t))return;let e=await this.#e.card(t),s=c=>this.#r.every(({places:l})=>l.
get(t)>>c&1),r=[...e.texts.keys()].filter(c=>e.texts.length===1||s(c)),o=await Promise.all(r.map(c=>ft(this.#e,e,c))),i=[
e.name??"",e.title,e.summary,...o.flat().flatMap(c=>c.slice(0,2))].some(c=>G(c).includes(this.#t)||this.#n?.test(c));this.#o.
set(t,i)}};async function ft(n,t,e){return(await n.get(t.texts[e]))[`${t.id}/${e}`]}async function Zt(n,t,e){let s=r=>n.
passes?n.passes(r):!0;for(let r=0;;r+=Ut){t=t.filter(i=>s(i)!==!1);let o=t.filter(i=>s(i)===void 0);if(!o.length||r>=Ge&&
t.indexOf(o[0])>=e)return{numbers:t,approximate:o.length>0};let a=o.slice(0,Ut);await Promise.all(a.flatMap(i=>n.phrases.
map(c=>c.read(i))))}}function W(n){return n.toUpperCase().toLowerCase().replaceAll("\u03C2","\u03C3")}function R(n){return W(n).replace(/[^\p{L}\p{N}]+/gu,
"")}function V(n){return n.trim().replace(/^`+|`+$/g,"").replace(/\(.*\)$/,"").replace(/::|\b#\b/g,".")}function gt(n){return n.
length<4?0:n.length<9?1:2}async function ht(n,t,e){return(await Promise.all(t.map(r=>n.row(n.settings.names,r)))).flatMap(
r=>r??[]).map(([r,o,a,i,c])=>({name:r,number:o,cost:a,isMapping:i,isInternal:c,looseness:e(r)})).filter(({looseness:r})=>r>=
0)}function pt(n){let t=(s,r)=>s.looseness-r.looseness||s.isMapping-r.isMapping||s.isInternal-r.isInternal||s.cost-r.cost||
(s.name<r.name?-1:1),e=new Set;return n.sort(t).filter(({number:s})=>!e.has(s)&&e.add(s))}async function Jt(n,t){let[e]=t.
split("."),{short_names:s}=await n.get(n.settings.totals);return s.filter(([r])=>r===e).map(([,r])=>r+t.slice(e.length))}
async function dt(n,t){let e=V(t),s=e.split(/[\s.]+/).map(R).slice(-12),r=new Set(s.map((l,f)=>s.slice(f).join("")).filter(
Boolean)),o=await ht(n,[...r],l=>{let f=l.split(".").some((h,u,p)=>R(p.slice(u).join(""))===R(e));return[l===e,l.endsWith(
`.${e}`),W(l)===W(e),W(l).endsWith(`.${W(e)}`),f&&l.endsWith("_")===e.endsWith("_"),f].indexOf(!0)}),a=pt(o);if(a[0]?.looseness<=
1&&!a[0].isMapping)return a;let i=await Jt(n,e),c=i.map(l=>R(l.split(".").at(-1)));return pt([...a,...await ht(n,c,l=>i.
includes(l)?0:-1)])}async function Kt(n,t){let e=V(t),s=R(e.split(".").at(-1)),r=gt(e);if(!r||!s)return[];let o=(await wt(
n,n.settings.spellings,s,r)).slice(0,50),a=[e,...e.includes(".")?await Jt(n,e):[]],i=o.map(([,l])=>l),c=a.map(l=>ht(n,i,
f=>{let h=f.split(".").slice(-l.split(".").length).join("."),u=mt(R(l),R(h));return u<=r?7+2*u-(mt(l,h)<=u):-1}));return pt(
(await Promise.all(c)).flat())}async function wt(n,t,e,s){let r=[e.length-s,e.length+s].map(i=>`${Math.max(i,0)}`.padStart(
3,"0"));return(await n.rows(t,...r)).flatMap(([,i])=>i).map(i=>[mt(e,i),i]).filter(([i])=>i<=s).sort(([i],[c])=>i-c)}async function Yt(n,t){
let e=R(t.split(".").at(-1)),s=await n.rows(n.settings.names,.../[*?][^.]*$/.test(t)?["","\uFFFF"]:[e,e]),r=[...W(t)],o=a=>Bt(
[...a],r)||Bt([...a],["*",".",...r]);return new Set(s.flatMap(([,a])=>a.filter(([i])=>o(W(i))).map(i=>i[1])))}function Bt(n,t){
let e=[!0,...n.map(()=>!1)];for(let s of t){let r=e.indexOf(!0);if(r<0)return!1;e=e.map((o,a,i)=>s==="*"?a>=r:a>0&&i[a-1]&&
(s==="?"||s===n[a-1]))}return e.at(-1)}function mt(n,t){let e,s=Array.from({length:t.length+1},(r,o)=>o);for(let r=0;r<n.
length;r++){let o=[r+1];for(let a=0;a<t.length;a++){let i=r&&a&&n[r]===t[a-1]&&n[r-1]===t[a],c=s[a]+(n[r]!==t[a]);o.push(
Math.min(c,s[a+1]+1,o[a]+1,i?e[a-1]+1:c))}[e,s]=[s,o]}return s.at(-1)}async function z(n,t){let e=t.endsWith("*"),s=e?t.slice(0,-1):t,r=new Map,o=new Map,a=new Map;for(let[,i]of await n.rows(
n.settings.terms,s,e?`${s}\uFFFF`:s)){let[c,l,f=[],h=[],u]=i;Qt(r,c,l),Qt(o,h,u);for(let p=0;p<f.length;p+=2)a.set(f[p],
a.get(f[p])|f[p+1])}return{term:t,levels:r,sections:o,places:a}}function Qt(n,t,e){for(let[s,r]of C(t).entries())n.set(r,
Math.max(n.get(r)??0,e[s]))}async function v(n,t){return(await z(n,t)).levels.size}var He=6,Ue=3,Ze=10,qt=4,Vt=/[^.-]+/g;async function Xt(n,{text:t,words:e}){let s=e.match(L)??[],r=e?await dt(n,e):[];if(s.
some(u=>/^-|[+#]$/.test(u))&&(r=r.filter(({looseness:u})=>u<=Ue)),r.length||!s.length)return{words:e,names:r,longer:[],corrected:null};
let o=s.flatMap(u=>T(u)?[]:u.match(Vt)).filter(u=>!M(u)),a=o.length>0&&s.at(-1).endsWith(o.at(-1)),i=a?await Be(n,o.at(-1)):
[];if(s.length===1&&a&&!M(s[0])&&!e.endsWith(".")){let{ordered:u,wholes:p}=S(s[0]);await ne(n,[...u,...p])||(r=await Kt(
n,e)),te(e)&&(r=r.filter(({name:x})=>ee(e,x.split(".").at(-1))))}let l=!r.length||r[0].looseness>=Ze?o.slice(0,i.length?
-1:void 0):[],f=await Je(n,l,r.length?1:2);if(r.length&&!i.length&&!(f.size&&o.length===1)){let u=r[0].name.split(".").slice(
-V(e).split(".").length).join(".");return{words:u,names:r,longer:i,corrected:t.replace(e,()=>u)}}if(!f.size)return{words:e,
names:r,longer:i,corrected:null};let h=u=>u.replace(L,p=>p.replace(Vt,x=>f.get(x)??x));return{words:h(e),names:await dt(
n,h(e)),longer:i,corrected:h(t)}}async function St(n,t){let e=I(t).toLowerCase().replace(/[^\p{L}\p{N}_]/gu,"").replace(
/^_+/,""),s=e.replaceAll("_",""),r=e.length>2?await n.rows(n.settings.words,e,`${e}\uFFFF`):[],o=new Set(r.map(([a])=>j(
a)).filter(a=>!a.startsWith(s)));return s?[`${s}*`,...[...o].sort()]:[]}async function Be(n,t){let{ordered:e,wholes:s,words:r}=S(
t);if(!e.length)return[];let[o,a]=await Promise.all([v(n,s.at(-1)??e.at(-1)),s.length||!r.length||n.row(n.settings.words,
r[0])]);return o&&a?[]:yt(await St(n,t),i=>v(n,i))}async function Je(n,t,e){let r=(await yt([...new Set(t)],async o=>{let{
ordered:a,wholes:i,words:c}=S(o),l=await yt(i,f=>v(n,f));return c.length&&!l.length&&!await ne(n,a)})).slice(0,He).map(async o=>[
o,await Ke(n,o,e)]);return new Map((await Promise.all(r)).filter(([,o])=>o))}async function Ke(n,t,e){let s=I(t).toLowerCase(),
r=Math.min(e,gt(s)),a=(r?await wt(n,await n.get(n.settings.words_by_length),s,r):[]).filter(([,l])=>Ye(t,s,l)),i=a.filter(
([l])=>l===a[0][0]).map(([,l])=>l),c=await Promise.all(i.sort().map(l=>v(n,j(l))));return i[c.indexOf(Math.max(...c))]}function Ye(n,t,e){
let s=e.length<=t.length&&t.length<=qt+1;return!(te(n)||t[0]!==e[0]||s)||ee(t,e)}function te(n){return/^\p{L}+$/u.test(n)&&
(n.length<=qt||/^[A-Z]{2,6}s?$/.test(n))}function ee(...n){let[t,e]=n.map(s=>[...s.toLowerCase()].sort().join(""));return t===
e}async function ne(n,t){return(await Promise.all(t.map(e=>v(n,e)))).every(Boolean)}async function yt(n,t){let e=await Promise.
all(n.map(t));return n.filter((s,r)=>e[r])}var se=`(${Z.join("|")}|name|param):(?=[^\\s:])`,xt='-(?=["(]?[\\p{L}_])',Qe=new RegExp(`\\s(OR|AND)\\s|(^|[\\s(])NOT\\s+\\S|\
\\S\\s+${xt}|(^|[\\s(])${xt}.+\\s\\S|(^|[\\s(-])${se}|(^|[\\s(])"[^"]+"($|[\\s)])|[\\p{L}\\p{N}][._]?\\*($|[\\s)])`,"u"),
Ve=new RegExp(`[()]|${xt}|(?:${se})?(?:"([^"]*)"|([^\\s()]+))`,"gu");function re(n){return Qe.test(n)}async function oe(n,t){
let e=ae([...t.matchAll(Ve)],!0).all,s=c=>c.text&&!c.field&&!c.isQuoted&&!c.text.endsWith("*"),r=e.filter(c=>!s(c)),o={terms:[],
phrases:[]};if(!r.every(c=>c.not||c.field)){let c=await q(n,{all:e},o);return{text:t,words:"",terms:[...new Set(o.terms)],
phrases:o.phrases,passes:c}}let a=e.flatMap(c=>s(c)?c.text:[]).join(" "),i=await q(n,{all:r},o);return{text:t,words:k(a)&&
a,terms:[],phrases:o.phrases,passes:i}}function ae(n,t){let e=i=>n[0]?.[0]===i&&n.shift(),s=(i,c,l)=>()=>{let f=[l()];for(;n.
length>1&&e(i);)f.push(l());return f.length>1?{[c]:f}:f[0]},r=()=>{if(n.length>1&&(e("NOT")||e("-")))return{not:r()};if(e(
"("))return ae(n);let[i,c,l,f]=n.shift();return{field:c,text:l??f??i,isQuoted:l!==void 0}},o=s("OR","any",s("AND","all",
r)),a=[];for(;n.length&&(t||!e(")"));){let i=o(),c=["kind","source","language"].includes(i.field)&&a.find(({field:l})=>l===
i.field);c?c.any=[...c.any??[{...c}],i]:a.push(i)}return{all:a}}async function q(n,t,e){if(t.not){let s=await q(n,t.not,
{...e,terms:[]});return s&&(r=>s(r)===void 0?void 0:!s(r))}if(t.all??t.any){let s=await Promise.all((t.all??t.any).map(r=>q(
n,r,e)));return s.some(Boolean)?ie(s.filter(Boolean),!!t.any):void 0}if(t.field)return ce(await qe(n,t.field,t.text));if(k(
t.text))return t.isQuoted?$t(n,t.text,e):Xe(n,t.text,e)}function ie(n,t){return e=>{let s=n.map(r=>r(e));return s.includes(
t)?t:s.includes(void 0)?void 0:!t}}function ce(n){return t=>n.has(t)}async function qe(n,t,e){return t==="name"?Yt(n,e):
t!=="param"?B(n,t,e):new Set(C(await n.row(await n.get(n.settings.params),e.replace(/^\*+/,""))??[]))}async function Xe(n,t,e){
let{ordered:s,wholes:r}=S(t),o=[$t(n,t,e,t.endsWith("*"))],a=r.length===1&&/^[\p{L}_][\p{L}\p{N}_]*$/u.test(t)?r:[];if(t.
endsWith("*")&&!s.some(T))a=await St(n,t),e.terms.push(...a);else for(let[i,c]of(await n.get(n.settings.totals)).synonyms)
i===k(t)&&k(c)&&o.push($t(n,c,e));return o.push(...a.map(async i=>ce((await z(n,i)).levels))),ie(await Promise.all(o),!0)}
async function $t(n,t,e,s){e.terms.push(...H(t,n.settings.question_words));let{ordered:r,wholes:o}=S(t),a=s?k(t).trimEnd():
k(t),i=[...r.slice(0,-1),r.at(-1)+(a.endsWith(" ")?"":"*")],c=i.filter((u,p)=>!(p&&/^.\*?$/u.test(u)&&T(u)&&T(i[p-1]))),
l=await Promise.all([...c,...o.filter(M)].map(u=>z(n,u))),f=u=>l.every(({levels:p})=>p.has(u));if(c.length===1)return f;
let h=new Q(n,t,a,l,f);return e.phrases.push(h),u=>h.isIn(u)}async function le(n,t){let{query_chars:e,simplifications:s}=n.settings;if([...t].length>e)throw $(`the query has more th\
an ${e} characters. Shorten it.`,400);let r=lt(t).replace(/[“”]/g,'"').replace(/\s+/g," ").trim();return[...r].some(
o=>o>=b)&&It(await n.get(s)),re(r)?oe(n,r):{text:r,words:r,terms:[],phrases:[]}}async function ue(n,t,e){let{emphasis:s,
question_words:r,totals:o}=n.settings,a=f=>f.startsWith(O+O)?s.heading:f.startsWith(O)?f.at(-1)<b?s.hint:s.character:f.includes(
".")||M(f)?s.exact:1,{ordered:i}=S(t),c=[...H(t,r),...e,...ut(i),...Ht(i)],l=new Map(c.map(f=>[f,a(f)]));for(let[f,h]of(await n.
get(o)).synonyms){if(!` ${i.join(" ")} `.includes(f))continue;let u=H(h,r),p=u.filter(d=>[...d].length>1),x=ut(S(h).ordered).
filter(d=>d.at(-1)<b);for(let d of[...p.length?p:u,...x])l.has(d)||l.set(d,s.synonym)}return l}var tn=[en,nn,sn,rn];function fe(n,t){let e=tn.map(o=>o(t,n.settings.points,n.settings)),s=o=>Math.round(1e6*e.reduce((a,i)=>a+
i(o),0))/1e6,r=t.numbers.map(o=>[o,s(o)]);return new Map(r.sort((o,a)=>a[1]-o[1]||o[0]-a[0]))}function en({all:n,lists:t,
totals:e,words:s},r,{places:o,enough:a}){let[i,c]=[new Map,new Map],l=new Set,f=new Map;for(let{term:m,sections:g}of t){
if(!l.size||l.size+g.size<=a)for(let _ of g.keys())l.add(_);f.set(m,[...g].filter(([_])=>l.has(_)))}let h=0,u=(m,g,_,w)=>{
for(let[E,y]of g){let[A,F]=m.get(E)??[0,0];m.set(E,[A+_*y,F+(y&1)*w])}};for(let{term:m,weight:g,levels:_}of n){let w=m[0]>=
b||m.at(-1)>=b?e.with_cjk:e.priors.length,E=r.level*g*Math.log((w+1)/(_.size+.5)),y=g>=1&&!m.startsWith(O)?E:0;h+=y,u(i,
_,E,y),u(c,f.get(m)??[],E,y)}let p=[...c].sort((m,g)=>m[1][0]-g[1][0]||m[0]-g[0]),x=new Map(p.map(([m,g])=>[Math.floor(m/
o),g])),d=he(s,r);return m=>{let[[g,_],[w,E]]=[i,x].map(A=>A.get(m)??[0,0]),y=h&&d===1?(Math.max(_,E)/h)**r.steepness:0;
return g+r.section*d*w+r.coverage*y}}function nn({totals:n,words:t},e){let s=he(t,e)*e.prior;return r=>s*n.priors[r]}function he(n,t){
return n.match(L)?.some(T)?t.kept_if_cjk:1}function sn({names:n},t){return e=>{if(!n.has(e))return 0;let{looseness:s,cost:r,
isInternal:o}=n.get(e);return t.name-t.looseness*s-(o&&s?t.internal:0)-r}}function rn({words:n,lists:t},e){let s=n.match(
L)?.[0]===n?t.filter(({term:r})=>M(r)):[];return r=>s.some(({levels:o})=>o.has(r))?e.signed:0}async function pe(n,t,e){let s=async(u,p)=>{let x=[...await ue(n,u,p)];return Promise.all(x.map(async([d,m])=>({weight:m,
...await z(n,d)})))},[r,o]=await Promise.all([Xt(n,t),n.get(n.settings.totals),s(t.words,t.terms)]),a=await s(r.words,[...t.
terms,...r.longer]),i=(u,p)=>u.levels.size-p.levels.size||(u.term<p.term?-1:1),c=a.filter(({term:u,levels:p})=>p.size&&!u.
startsWith(O)).sort(i),l=u=>e.every(p=>p.has(u))&&t.passes?.(u)!==!1,f=new Map(r.names.map(u=>[u.number,u]));return{numbers:t.
words?on(c,[...f.keys()],l,n.settings.enough):[...Array(t.passes?n.manifest.count:0).keys()].filter(l),words:r.words,corrected:r.
corrected,all:a,lists:c,names:f,totals:o}}function on(n,t,e,s){let r=new Set(t.filter(e)),o=n.filter(({term:a})=>[...a].
length>1);for(let{levels:a}of o.length?o:n){if(r.size>=s||r.size>=s/10&&a.size>2*s)break;for(let i of a.keys())e(i)&&r.add(
i)}return[...r]}var tt=160,D=30,an=200;function me(n){return n.replace(/[０-９Ａ-Ｚａ-ｚ＿]/g,t=>String.fromCharCode(t.charCodeAt(
0)-65248))}function U(n){return n.replace(/[\u{10000}-\u{10ffff}]/gu,"\uFFFD")}var et=class{#e;#t;#n;constructor(t){this.#e=
new Set(t.filter(s=>!s.endsWith("*"))),this.#t=t.filter(s=>s.endsWith("*")).map(s=>s.slice(0,-1));let e=t.filter(s=>!s.includes(
".",1)).map(s=>s.replace(/([a-z]{2})[ie]$|\*$/,"$1")).sort((s,r)=>r.length-s.length);this.#n=new RegExp(e.join("|").replace(
/[.+$]/g,"\\$&")||"(?!)","gu")}ofSummary(t){return{section:null,anchor:null,lang:null,snippet:t,highlights:this.#a(t)}}best(t,e,s){
let r=this.#r(t.map(([x,d])=>[G(x),G(d)]),e);if(!r.some(Boolean))return this.ofSummary(s);let[o,a,i,c,l,f]=t[r.indexOf(Math.
max(...r))],h=this.#s(a||o),u=f?{section:null,anchor:null}:{section:o||null,anchor:i};return{...l&&{url:u.anchor?`${l.split(
"#")[0]}#${i}`:l},...u,lang:c,snippet:h,highlights:this.#a(h)}}#r(t,e){let s=t.map(()=>0);for(let r of e){let o=r.endsWith(
"*")?` ${r.slice(0,-1)}`:` ${r} `,a=[...t.keys()].filter(i=>t[i].some(c=>c.includes(o)));for(let i of a){let[c,l]=t[i];s[i]+=
1+1/a.length+(c.includes(o)&&l.trim()?1/4:0)}}return s.map(r=>Math.round(r*1e6))}#s(t){let e=U(t),s=this.#o(t),[r,o]=[0,
-1];s.forEach(([i],c)=>{let l=Math.min(i+tt-D,`${e}
`.indexOf(`
`,i)),h=new Set(s.slice(c).flatMap(([u,p])=>u<l?p:[])).size-e.startsWith(">>>",e.lastIndexOf(`
`,i)+1);h>o&&([r,o]=[i,h])});let a=e.slice(0,r).split(`
`);return cn(t.split(`
`)[a.length-1],a.at(-1).length)}#o(t){let e=me(t).replaceAll("\u0130","i").toLowerCase(),s=[...e.matchAll(this.#n)].map(
o=>[o.index,o.index+o[0].length]),r=U(t).length===t.length;return(s.length?s:[...this.#i(e)]).slice(0,an).map(([o,a])=>[
r?o:U(t.slice(0,o)).length,e.slice(o,a)])}#a(t){let e=[];for(let[s,r]of this.#i(me(t))){let o=e.at(-1);o&&s<=o[1]+"._-".
includes(t[s-1])?o[1]=Math.max(r,o[1]):e.push([s,r])}return e.map(s=>s.map(r=>U(t.slice(0,r)).length))}*#i(t){for(let e of t.
matchAll(L)){if(T(e[0])){let i=J(e[0]);for(let[c,l]of[...e[0].matchAll(/.(?=(.?))/gu)].entries()){let f=e.index+l.index;
this.#e.has(i.slice(c,c+2).join(""))?yield X(f,l[0]+l[1]):this.#t.includes(i[c])&&(yield X(f,l[0]))}continue}let{ordered:s,
wholes:r}=S(e[0]),o=[...s,...r].filter(i=>this.#l(i)),a=o.length&&!o.some(M)?[...this.#u(e[0],e.index)]:[];o.length&&(yield*a.
length?a:[X(e.index,e[0])])}}*#u(t,e){for(let s of t.matchAll(/[^.@$#+-]+/g))for(let r of this.#c(s[0])?s[0].matchAll(/.+/g):
s[0].matchAll(Y))this.#c(r[0])&&(yield X(e+s.index+r.index,r[0]))}#c(t){let{ordered:e,wholes:s}=S(t);return[...s,...e.length===
1?e:[]].some(r=>this.#l(r))}#l(t){return this.#e.has(t)||this.#t.some(e=>t.startsWith(e))}};function X(n,t){return[n,n+t.
length]}function cn(n,t){let e=U(n),s=t>2*D?Math.max(0,Math.min(t-D,e.length-tt)):0,r=s+tt,[o,a]=[e.indexOf(" ",s),e.lastIndexOf(
" ",r-1)];for(s&&o>=0&&o<s+D/2&&(s=o+1);s&&/[0-9A-Za-z]/.test(e[s-1])&&s<r-tt+D/2;)s+=1;return r<e.length&&a>=r-D/2&&(r=
a),(s?"\u2026":"")+[...n].slice(s,r).join("")+(r<e.length?"\u2026":"")}var ln=6;function nt(n,{limit:t,offset:e},s){let[r,o]=[Number(t??s),Number(e??0)];if(!(r>=0&&o>=0))throw $("a limit or a\
n offset must be a number, and not negative.",400);return n.slice(o,o+r)}function Et({summaries:n,texts:t,...e},s){return{
...e,summary:s&&Object.hasOwn(n,s)&&n[s]||e.summary}}function Ot(n){return[n].flat().filter(Boolean)}async function ge(n,t,e){
let s=Ot(e.lang).map(P),r=s[0]??(e.reading&&P(e.reading)),[o,...a]=await Promise.all([le(n,t),...Z.filter(w=>Ot(e[w]).length).
map(async w=>{let E=await Promise.all(Ot(e[w]).map(y=>B(n,w,y)));return new Set(E.flatMap(y=>[...y]))})]),i=await pe(n,o,
a),{lists:c,names:l,corrected:f}=i,h=fe(n,i),u=Number(e.offset??0)+nt(i.numbers,e,10).length,{numbers:p,approximate:x}=await Zt(
o,[...h.keys()],u),d=new et(c.map(({term:w})=>w));async function m(w){let E=Math.round(h.get(w)*1e3)/1e3,y=await n.card(
w),A={...Et(y,r),versions:[]},F=c.filter(({levels:N})=>N.has(w)).slice(0,ln);if(l.has(w)||!F.length||!y.texts.length)return{
...A,...d.ofSummary(A.summary),score:E};let de=un(y.texts.length,F.map(({places:N})=>N.get(w))),we=await ft(n,y,de),ye=F.
map(({term:N})=>N),Tt=we.filter(([,,,N])=>!s.length||s.includes(N));return Tt.sort((N,Se)=>(Se[3]===r)-(N[3]===r)),{...A,
...d.best(Tt,ye,A.summary),score:E}}let[g,..._]=await Promise.all([e.facets&&kt(n,p),...nt(p,e,10).map(m)]);return{query:t,
total:p.length,hits:_,corrected:f,approximate:x,...g&&{facets:g}}}function un(n,t){let e=Array(n).fill(0);for(let s of t){
let r=[...e.keys()].filter(o=>s>>o&1);for(let o of r)e[o]+=1+1/r.length}return e.indexOf(Math.max(...e))}var fn=1e3,hn=1e3;async function $s(n=new URL(".",import.meta.url)){let t=_t(n),e=await at(t),s=Date.now();async function r(){
s=Date.now(),e=await at(t,e)}async function o(a){let i=e,c=Date.now()-s>fn&&pn(hn,r()),[{value:l,reason:f}]=await Promise.
allSettled([a(i),c]);if(f?.isMissing&&e===i&&await r(),e!==i)return a(e);if(f)throw f;return l}return{search:(a,i)=>o(c=>ge(
c,String(a??""),i??{})),entry:a=>o(i=>mn(i,a)),tree:(a=[],i={})=>o(c=>gn(c,a,i)),version:()=>o(a=>JSON.stringify(a.manifest)),
link:a=>Mt(a,new URL("index.html",t))}}function pn(n,t){return new Promise((e,s)=>{let r=setTimeout(e,n);t.then(e,s).finally(
()=>clearTimeout(r))})}async function mn(n,t){let e=async i=>n.row(await n.get(i),t),{entries:s,pages:r}=n.manifest,[o,a]=await Promise.
all([e(s),e(r)]);if(!o)throw $(`no entry has the id "${t}".`,404);return{html:a,...o}}async function gn(n,t,e){let{tree:s,
translated_trees:r}=n.manifest,o=e.lang?P(e.lang):"",[{categories:a,members:i},c]=await Promise.all([n.get(s),Object.hasOwn(
r,o)&&n.get(r[o])]),l=st(c||a,t)??st(a,t);for(let m of Object.values(r))l??=st(await n.get(m),t);if(!l)throw $(`there is\
 no category "${t.join(" > ")}".`,404);let f={path:[],introduction:"",children:c||a},h=l.reduce((m,g)=>m.children[g],f),
u=JSON.stringify(h.path),p=t.length?await n.row(i,u+o)??await n.row(i,u):[],d=(await Promise.all(nt(p,e,100).map(m=>n.card(
m)))).map(m=>Et(m,o));return{path:h.path,introduction:h.introduction,categories:h.children,entries:d}}function st(n,[t,...e]){
if(t===void 0)return[];let s=n.findIndex(o=>o.title===t),r=n[s]&&st(n[s].children,e);return r&&[s,...r]}export{$s as open};
