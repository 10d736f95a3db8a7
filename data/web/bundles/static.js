function _t(n){let t=new URL(n,globalThis.location?.href);return t.pathname.endsWith("/")||(t.pathname+="/"),t}function Lt(n,t){
let e=n.kind==="thread"?"":n.url??"";if(/^https?:\/\//i.test(e))return e;if(/^(\.\.\/|\/(?![/\\\s]))/.test(e))return new URL(
e,t).href;let s=new URL(t);return s.search=new URLSearchParams({entry:n.id,...n.lang&&{lang:n.lang}}),s.hash=n.anchor||(n.
section?xe(n.section):""),s.href}function xe(n){return n.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-")??"section"}var $e={
400:"query",404:"unknown",409:"unknown",422:"query"};function y(n,t,e=$e[t]??"unavailable"){return Object.assign(new Error(
n),{status:t,code:e})}var Oe=8e3,Ee=12e3,Mt=globalThis.location?1/0:5,Nt=[],At=0;function bt(n,t={}){return Rt(n,t,Oe).catch(e=>{if(e.code!=="\
timeout")throw e;return Rt(n,t,Ee)})}async function Rt(n,t,e){let s=new AbortController,r=setTimeout(function o(){let a=At+
e-Date.now();a>0?r=setTimeout(o,a):s.abort()},e);Mt--<=0&&await new Promise(o=>Nt.push(o));try{let o=await fetch(n,{...t,
signal:s.signal}),a=o.body.getReader(),i=[];for(let c=await a.read();!c.done;c=await a.read())i.push(c.value),At=Date.now();
return{status:o.status,json:await Te(new Blob(i)).catch(()=>{})}}catch{throw s.signal.aborted?y(`${n} did not answer in \
time.`,void 0,"timeout"):y(`${n} could not be reached.`,void 0,"offline")}finally{clearTimeout(r),Mt++,Nt.shift()?.()}}async function Te(n){
let[t,e]=new Uint8Array(await n.slice(0,2).arrayBuffer()),s=t===31&&e===139;return new Response(s?n.stream().pipeThrough(
new DecompressionStream("gzip")):n).json()}var _e=2;async function Ct(n,t){let{status:e,json:s}=await bt(n,t);if(e===200&&s!==void 0)return s;let r=e<500,o=r?`${n}\
 is missing, or is not JSON.`:`${n} answered ${e}.`;throw Object.assign(y(o),{isMissing:r})}async function at(n,t){let e=await Ct(
new URL("manifest.json",n),{cache:"no-cache"});if(e.version!==_e)throw y(`${n} has another version than this script. Rel\
oad the page.`,void 0,"outdated");return JSON.stringify(e)===JSON.stringify(t?.manifest)?t:new ot(n,e)}var ot=class{#e;#t=new Map;constructor(t,e){
this.#e=t,this.manifest=e,this.settings=e.search}get(t){if(!this.#t.has(t)){let e=t.startsWith("z")?`data/${t}.json.gz`:
`data/${t}.json`;this.#t.set(t,Ct(new URL(e,this.#e))),this.#t.get(t).catch(()=>this.#t.delete(t))}return this.#t.get(t)}async row(t,e){
let s=t.files.length?await this.get(t.files[rt(t,e)]):{};return Object.hasOwn(s,e)?s[e]:void 0}async rows(t,e,s){let r=t.
files.slice(Math.max(rt(t,e),0),rt(t,s)+1),o=await Promise.all(r.map(a=>this.get(a)));return t.nested?(await Promise.all(
o.map(a=>this.rows(a,e,s)))).flat():o.flatMap(Object.entries).filter(([a])=>e<=a&&a<=s)}async card(t){let e=this.manifest.
summaries_per_file;return(await this.get(this.manifest.summaries[Math.floor(t/e)]))[t%e]}};function rt(n,t){return n.starts.
findLastIndex(e=>e<=t)}function R(n){let t=0;return n.map(e=>t+=e)}var jt=["kind","tag","source","lang"],U=[...jt,"language"];function k(n){let[t]=n.toLowerCase().split(/[-_.@]/);return t===
"cn"?"zh":t}async function Z(n,t,e){let{fields:s,labels:r}=await n.get(n.settings.filters),o=Object.keys(s[t]),a=t==="la\
ng"?k(e):e.toLowerCase(),i=o.find(c=>c===e)??o.find(c=>c.toLowerCase()===a||t==="tag"&&c===r[a]);if(!i&&t!=="lang")throw y(
`there is no ${t} "${e}". Use one of: ${o.join(", ")}.`,400);return new Set(i?R(s[t][i]):[])}async function kt(n,t){let{
fields:e}=await n.get(n.settings.filters),s=new Set(t),r=o=>Object.entries(e[o]).map(([a,i])=>[a,R(i).filter(c=>s.has(c)).
length]).filter(([,a])=>a).sort((a,i)=>i[1]-a[1]);return Object.fromEntries(jt.map(o=>[o,Object.fromEntries(r(o))]))}var Wt={\u00DF:"ss",\u00E6:"ae",\u0153:"oe",\u00F8:"o",\u0142:"l",\u0111:"d",\u00F0:"d",\u00FE:"th",\u0127:"h"},Le=new Map(
[...Object.entries(Wt),...Object.entries(Wt).map(n=>n.map(t=>t.toUpperCase())),...Object.entries({"\u1E9E":"SS",\u0131:"\
i",\u03C2:"\u03C3",\u03A3:"\u03C3"})]),Pt=new Map;function W(n){return n.normalize("NFD").replace(/[\u0300-\u036f]/g,"").
replace(/[^ -~]/g,e=>Le.get(e)??e).normalize("NFC")}function It(n){for(let[t,e]of Object.entries(n))Pt.set(t,e)}function B(n){
return[...n].map(t=>Pt.get(t)??t)}var zt=J("skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl sky:sky news:news howe:h\
owe atlas:atlas cosmos:cosmos bias:bias andes:andes"),Me=J("tional:tion enci:ence anci:ance abli:able entli:ent izer:ize\
 ization:ize ational:ate ation:ate ator:ate alism:al aliti:al alli:al fulness:ful fulli:ful ousli:ous ousness:ous ivenes\
s:ive iviti:ive biliti:ble bli:ble ogist:og ogi:og lessli:less li"),Ne=J("tional:tion ational:ate alize:al icate:ic icit\
i:ic ical:ic ful ness ative"),Ae=J("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion"),Re={ogi:/l$/,
li:/[cdeghkmnrt]$/,ion:/[st]$/},be=/^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers|.*?[aeiouy][^aeiouy]|.*)/,
Ce=/^(?:.*?[aeiouy][^aeiouy]|.*)/,vt=/(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;function J(n){let t=n.
split(" ").map(e=>[...e.split(":"),""].slice(0,2));return new Map(t.sort((e,s)=>s[0].length-e[0].length))}function je(n){
return n.endsWith("sses")?n.slice(0,-2):/ie[sd]$/.test(n)?n.slice(0,n.length>4?-2:-1):/[aeiouy].*[^su]s$/.test(n)?n.slice(
0,-1):n}function ke(n,t){let[,e,s]=n.match(/^(.*?)(eed(?:ly)?|(?:ed|ing)(?:ly)?|)$/);return s.startsWith("eed")?e.length<
t||/^(succ|proc|exc)$/.test(e)?n:`${e}ee`:s==="ing"&&/^[^aeiouy]y$/.test(e)?`${e[0]}ie`:s==="ing"&&/^(even|cann|inn|earr|herr|out)$/.
test(e)||!s||!/[aeiouy]/.test(e)?n:/(at|bl|iz)$/.test(e)?`${e}e`:/([bdfgmnprt])\1$/.test(e)?/^[aeo]..$/.test(e)?e:e.slice(
0,-1):e.length===t&&vt.test(e)?`${e}e`:e}function it(n,t,e){let[s,r]=[...t].find(([a])=>n.endsWith(a))??["",""],o=n.slice(
0,n.length-s.length);return o.length>=e&&(Re[s]?.test(o)??!0)?o+r:n}function Dt(n){if(n.length<3||zt.has(n))return zt.get(
n)??n;let t=n.replace(/^y/,"Y").replace(/([aeiouy])y/g,"$1Y"),e=t.match(be)[0].length,s=e+t.slice(e).match(Ce)[0].length;
t=ke(je(t),e).replace(/(.[^aeiouy])[yY]$/,"$1i"),t=it(t,Me,e),t=it(t,Ne,t.endsWith("ative")?s:e),t=it(t,Ae,s);let r=t.slice(
0,-1),o=r.length>=s||r.length>=e&&!vt.test(r);return(t.endsWith("e")&&o||t.endsWith("ll")&&r.length>=s)&&(t=r),t.replaceAll(
"Y","y")}var ct="\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\uac00-\\ud7a3",
Ft=`(?![${ct}])[\\p{L}\\p{N}_][\\u0300-\\u036f]*`,We="(?<![0-9A-Za-z_.)\\]-])(?:--|[-.@$#])(?=[A-Za-z])",Pe="(?<=[A-Za-z\
])(?:\\+\\+(?![A-Za-z+])|#(?![0-9A-Za-z#]))",Ie={\u00E4:"ae",\u00F6:"oe",\u00FC:"ue"},ze=10,Gt=80,ve=new RegExp(`^[${ct}\
]`,"u"),N="\u3041",x="~",T=new RegExp(`[${ct}]+|(?:${We})?${Ft}(?:[.-]?${Ft})*(?:${Pe})?`,"gu"),K=/[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*(?:(?![A-Z])[\p{L}\p{Nl}\p{No}])+|[A-Z]+|\p{Nd}+/gu;
function O(n){return ve.test(n)}function E(n){return/^[-.@$#]|[+#]$/.test(n)}function lt(n){return n.replace(/[\xad\u200b\u2060\ufeff]/g,
"").normalize("NFKC")}function b(n){let t=n.replaceAll("_","");return/^[a-z]+$/.test(t)?Dt(t):t}function w(n){let t={ordered:[],
wholes:[],words:[]};for(let e of lt(n).match(T)??[]){let s=O(e)?B(e):[];for(let[r,o]of s.entries())t.ordered.push(o+(s[r+
1]??""));s.length||De(e,t)}return t}function De(n,t){let[,e,s,r]=n.match(/^([-.@$#]*)(.*?)([+#]*)$/u),o=W(s),a=t.ordered.
length;for(let p of o.split("-"))Fe(p.split("."),t);if([...s].length>Gt||t.ordered.length===a)return;let i=o.match(K).map(
p=>p.toLowerCase());o.includes("-")&&!o.includes(".")&&t.wholes.push(b(i.join("")));let c=s.toLowerCase().replace(/[äöü]/g,
p=>Ie[p]);c!==s.toLowerCase()&&/^\p{L}+$/u.test(s)&&t.wholes.push(b(W(c).toLowerCase()));let[l]=o.split("."),f=e==="-"&&
/^[A-Z]$/.test(l)?".":"";e&&t.wholes.push(e+l.toLowerCase().replaceAll("_","-")+f),r&&i.at(-1).length===1?t.ordered[t.ordered.
length-1]=i.at(-1)+r:r&&t.wholes.push(i.at(-1)+r)}function Fe(n,t){let e="";for(let s of n.filter(r=>[...r].length<=Gt)){
let r=(s.match(K)??[]).map(a=>a.toLowerCase()),o=b(r.join(""));t.ordered.push(...r.map(b)),t.words.push(...r.filter(a=>/^\p{L}{3,}$/u.
test(a))),r.length>1&&(t.wholes.push(o),t.words.push(s.replace(/^_+|_+$/g,"").toLowerCase())),e&&o&&t.wholes.push(`${e}.${o}`),
e=o}}function ut(n){let t=s=>s<N,e=(s,r)=>t(s)&&t(n[r+1])?x+s+x+n[r+1]:[];return[...n.flatMap(e),...n.filter(s=>!t(s)).map(
s=>x+[...s][0])]}function Ht(n){let t=n.filter(e=>!["a","an","the"].includes(e));return t.length&&t.length<=ze?[x+x+t.join(
x)]:[]}function v(n){let{ordered:t,wholes:e}=w(n);return` ${[...t,...e].join(" ")} `}function C(n){let{ordered:t}=w(n);return t.
length?` ${t.join(" ")}${O(t.at(-1))?"":" "}`:""}function D(n,t){let e=(n.match(T)??[]).flatMap(r=>{let{ordered:o,wholes:a}=w(
r);return O(r)?o.length>1?o.slice(0,-1):[`${o[0]}*`]:[...o,...a]}),s=e.filter(r=>!t.includes(r));return[...new Set(s.length?
s:e)]}var Ut=16,Ge=48,Y=class{#e;#t;#n;#s;#r=new Map;constructor(t,e,s,r){[this.#e,this.#t,this.#n,this.#s]=[t,e,s,r]}isIn(t){
return this.#s(t)&&this.#r.get(t)}async read(t){if(!this.#s(t))return;let e=await this.#e.card(t),s=c=>this.#n.every(({places:l})=>l.
get(t)>>c&1),r=[...e.texts.keys()].filter(c=>e.texts.length===1||s(c)),o=await Promise.all(r.map(c=>ft(this.#e,e,c))),i=[
e.name??"",e.title,e.summary,...o.flat().flatMap(c=>c.slice(0,2))].some(c=>v(c).includes(this.#t));this.#r.set(t,i)}};async function ft(n,t,e){
return(await n.get(t.texts[e]))[`${t.id}/${e}`]}async function Zt(n,t,e){let s=r=>n.passes?n.passes(r):!0;for(let r=0;;r+=
Ut){t=t.filter(i=>s(i)!==!1);let o=t.filter(i=>s(i)===void 0);if(!o.length||r>=Ge&&t.indexOf(o[0])>=e)return{numbers:t,approximate:o.
length>0};let a=o.slice(0,Ut);await Promise.all(a.flatMap(i=>n.phrases.map(c=>c.read(i))))}}function j(n){return n.toUpperCase().toLowerCase().replaceAll("\u03C2","\u03C3")}function A(n){return j(n).replace(/[^\p{L}\p{N}]+/gu,
"")}function Q(n){return n.trim().replace(/^`+|`+$/g,"").replace(/\(.*\)$/,"").replace(/::|\b#\b/g,".")}function gt(n){return n.
length<4?0:n.length<9?1:2}async function ht(n,t,e){return(await Promise.all(t.map(r=>n.row(n.settings.names,r)))).flatMap(
r=>r??[]).map(([r,o,a,i,c])=>({name:r,number:o,cost:a,isMapping:i,isInternal:c,looseness:e(r)})).filter(({looseness:r})=>r>=
0)}function pt(n){let t=(s,r)=>s.looseness-r.looseness||s.isMapping-r.isMapping||s.isInternal-r.isInternal||s.cost-r.cost||
(s.name<r.name?-1:1),e=new Set;return n.sort(t).filter(({number:s})=>!e.has(s)&&e.add(s))}async function Jt(n,t){let[e]=t.
split("."),{short_names:s}=await n.get(n.settings.totals);return s.filter(([r])=>r===e).map(([,r])=>r+t.slice(e.length))}
async function dt(n,t){let e=Q(t),s=e.split(/[\s.]+/).map(A).slice(-12),r=new Set(s.map((l,f)=>s.slice(f).join("")).filter(
Boolean)),o=await ht(n,[...r],l=>{let f=l.split(".").some((p,u,h)=>A(h.slice(u).join(""))===A(e));return[l===e,l.endsWith(
`.${e}`),j(l)===j(e),j(l).endsWith(`.${j(e)}`),f&&l.endsWith("_")===e.endsWith("_"),f].indexOf(!0)}),a=pt(o);if(a[0]?.looseness<=
1&&!a[0].isMapping)return a;let i=await Jt(n,e),c=i.map(l=>A(l.split(".").at(-1)));return pt([...a,...await ht(n,c,l=>i.
includes(l)?0:-1)])}async function Kt(n,t){let e=Q(t),s=A(e.split(".").at(-1)),r=gt(e);if(!r||!s)return[];let o=(await wt(
n,n.settings.spellings,s,r)).slice(0,50),a=[e,...e.includes(".")?await Jt(n,e):[]],i=o.map(([,l])=>l),c=a.map(l=>ht(n,i,
f=>{let p=f.split(".").slice(-l.split(".").length).join("."),u=mt(A(l),A(p));return u<=r?7+2*u-(mt(l,p)<=u):-1}));return pt(
(await Promise.all(c)).flat())}async function wt(n,t,e,s){let r=[e.length-s,e.length+s].map(i=>`${Math.max(i,0)}`.padStart(
3,"0"));return(await n.rows(t,...r)).flatMap(([,i])=>i).map(i=>[mt(e,i),i]).filter(([i])=>i<=s).sort(([i],[c])=>i-c)}async function Yt(n,t){
let e=A(t.split(".").at(-1)),s=await n.rows(n.settings.names,.../[*?][^.]*$/.test(t)?["","\uFFFF"]:[e,e]),r=[...j(t)],o=a=>Bt(
[...a],r)||Bt([...a],["*",".",...r]);return new Set(s.flatMap(([,a])=>a.filter(([i])=>o(j(i))).map(i=>i[1])))}function Bt(n,t){
let e=[!0,...n.map(()=>!1)];for(let s of t){let r=e.indexOf(!0);if(r<0)return!1;e=e.map((o,a,i)=>s==="*"?a>=r:a>0&&i[a-1]&&
(s==="?"||s===n[a-1]))}return e.at(-1)}function mt(n,t){let e,s=Array.from({length:t.length+1},(r,o)=>o);for(let r=0;r<n.
length;r++){let o=[r+1];for(let a=0;a<t.length;a++){let i=r&&a&&n[r]===t[a-1]&&n[r-1]===t[a],c=s[a]+(n[r]!==t[a]);o.push(
Math.min(c,s[a+1]+1,o[a]+1,i?e[a-1]+1:c))}[e,s]=[s,o]}return s.at(-1)}async function P(n,t){let e=t.endsWith("*"),s=e?t.slice(0,-1):t,r=new Map,o=new Map,a=new Map;for(let[,i]of await n.rows(
n.settings.terms,s,e?`${s}\uFFFF`:s)){let[c,l,f=[],p=[],u]=i;Qt(r,c,l),Qt(o,p,u);for(let h=0;h<f.length;h+=2)a.set(f[h],
a.get(f[h])|f[h+1])}return{term:t,levels:r,sections:o,places:a}}function Qt(n,t,e){for(let[s,r]of R(t).entries())n.set(r,
Math.max(n.get(r)??0,e[s]))}async function I(n,t){return(await P(n,t)).levels.size}var He=6,Ue=3,Ze=10,Vt=4,qt=/[^.-]+/g;async function Xt(n,{text:t,words:e}){let s=e.match(T)??[],r=e?await dt(n,e):[];if(s.
some(u=>/^-|[+#]$/.test(u))&&(r=r.filter(({looseness:u})=>u<=Ue)),r.length||!s.length)return{words:e,names:r,longer:[],corrected:null};
let o=s.flatMap(u=>O(u)?[]:u.match(qt)).filter(u=>!E(u)),a=o.length>0&&s.at(-1).endsWith(o.at(-1)),i=a?await Be(n,o.at(-1)):
[];if(s.length===1&&a&&!E(s[0])&&!e.endsWith(".")){let{ordered:u,wholes:h}=w(s[0]);await ne(n,[...u,...h])||(r=await Kt(
n,e)),te(e)&&(r=r.filter(({name:g})=>ee(e,g.split(".").at(-1))))}let l=!r.length||r[0].looseness>=Ze?o.slice(0,i.length?
-1:void 0):[],f=await Je(n,l,r.length?1:2);if(r.length&&!i.length&&!(f.size&&o.length===1)){let u=r[0].name.split(".").slice(
-Q(e).split(".").length).join(".");return{words:u,names:r,longer:i,corrected:t.replace(e,()=>u)}}if(!f.size)return{words:e,
names:r,longer:i,corrected:null};let p=u=>u.replace(T,h=>h.replace(qt,g=>f.get(g)??g));return{words:p(e),names:await dt(
n,p(e)),longer:i,corrected:p(t)}}async function St(n,t){let e=W(t).toLowerCase().replace(/[^\p{L}\p{N}_]/gu,"").replace(
/^_+/,""),s=e.replaceAll("_",""),r=e.length>2?await n.rows(n.settings.words,e,`${e}\uFFFF`):[],o=new Set(r.map(([a])=>b(
a)).filter(a=>!a.startsWith(s)));return s?[`${s}*`,...[...o].sort()]:[]}async function Be(n,t){let{ordered:e,wholes:s,words:r}=w(
t);if(!e.length)return[];let[o,a]=await Promise.all([I(n,s.at(-1)??e.at(-1)),s.length||!r.length||n.row(n.settings.words,
r[0])]);return o&&a?[]:yt(await St(n,t),i=>I(n,i))}async function Je(n,t,e){let r=(await yt([...new Set(t)],async o=>{let{
ordered:a,wholes:i,words:c}=w(o),l=await yt(i,f=>I(n,f));return c.length&&!l.length&&!await ne(n,a)})).slice(0,He).map(async o=>[
o,await Ke(n,o,e)]);return new Map((await Promise.all(r)).filter(([,o])=>o))}async function Ke(n,t,e){let s=W(t).toLowerCase(),
r=Math.min(e,gt(s)),a=(r?await wt(n,await n.get(n.settings.words_by_length),s,r):[]).filter(([,l])=>Ye(t,s,l)),i=a.filter(
([l])=>l===a[0][0]).map(([,l])=>l),c=await Promise.all(i.sort().map(l=>I(n,b(l))));return i[c.indexOf(Math.max(...c))]}function Ye(n,t,e){
let s=e.length<=t.length&&t.length<=Vt+1;return!(te(n)||t[0]!==e[0]||s)||ee(t,e)}function te(n){return/^\p{L}+$/u.test(n)&&
(n.length<=Vt||/^[A-Z]{2,6}s?$/.test(n))}function ee(...n){let[t,e]=n.map(s=>[...s.toLowerCase()].sort().join(""));return t===
e}async function ne(n,t){return(await Promise.all(t.map(e=>I(n,e)))).every(Boolean)}async function yt(n,t){let e=await Promise.
all(n.map(t));return n.filter((s,r)=>e[r])}var se=`(${U.join("|")}|name|param):(?=[^\\s:])`,xt='-(?=["(]?[\\p{L}_])',Qe=new RegExp(`\\s(OR|AND)\\s|(^|[\\s(])NOT\\s+\\S|\
\\S\\s+${xt}|(^|[\\s(])${xt}.+\\s\\S|(^|[\\s(-])${se}|(^|[\\s(])"[^"]+"($|[\\s)])|[\\p{L}\\p{N}][._]?\\*($|[\\s)])`,"u"),
qe=new RegExp(`[()]|${xt}|(?:${se})?(?:"([^"]*)"|([^\\s()]+))`,"gu");function re(n){return Qe.test(n)}async function oe(n,t){
let e=ae([...t.matchAll(qe)],!0).all,s=c=>c.text&&!c.field&&!c.isQuoted&&!c.text.endsWith("*"),r=e.filter(c=>!s(c)),o={terms:[],
phrases:[]};if(!r.every(c=>c.not||c.field)){let c=await q(n,{all:e},o);return{text:t,words:"",terms:[...new Set(o.terms)],
phrases:o.phrases,passes:c}}let a=e.flatMap(c=>s(c)?c.text:[]).join(" "),i=await q(n,{all:r},o);return{text:t,words:C(a)&&
a,terms:[],phrases:o.phrases,passes:i}}function ae(n,t){let e=i=>n[0]?.[0]===i&&n.shift(),s=(i,c,l)=>()=>{let f=[l()];for(;n.
length>1&&e(i);)f.push(l());return f.length>1?{[c]:f}:f[0]},r=()=>{if(n.length>1&&(e("NOT")||e("-")))return{not:r()};if(e(
"("))return ae(n);let[i,c,l,f]=n.shift();return{field:c,text:l??f??i,isQuoted:l!==void 0}},o=s("OR","any",s("AND","all",
r)),a=[];for(;n.length&&(t||!e(")"));){let i=o(),c=["kind","source","language"].includes(i.field)&&a.find(({field:l})=>l===
i.field);c?c.any=[...c.any??[{...c}],i]:a.push(i)}return{all:a}}async function q(n,t,e){if(t.not){let s=await q(n,t.not,
{...e,terms:[]});return s&&(r=>s(r)===void 0?void 0:!s(r))}if(t.all??t.any){let s=await Promise.all((t.all??t.any).map(r=>q(
n,r,e)));return s.some(Boolean)?ie(s.filter(Boolean),!!t.any):void 0}if(t.field)return ce(await Ve(n,t.field,t.text));if(C(
t.text))return t.isQuoted?$t(n,t.text,e):Xe(n,t.text,e)}function ie(n,t){return e=>{let s=n.map(r=>r(e));return s.includes(
t)?t:s.includes(void 0)?void 0:!t}}function ce(n){return t=>n.has(t)}async function Ve(n,t,e){return t==="name"?Yt(n,e):
t!=="param"?Z(n,t,e):new Set(R(await n.row(await n.get(n.settings.params),e.replace(/^\*+/,""))??[]))}async function Xe(n,t,e){
let{ordered:s,wholes:r}=w(t),o=[$t(n,t,e,t.endsWith("*"))],a=r.length===1&&/^[\p{L}_][\p{L}\p{N}_]*$/u.test(t)?r:[];if(t.
endsWith("*")&&!s.some(O))a=await St(n,t),e.terms.push(...a);else for(let[i,c]of(await n.get(n.settings.totals)).synonyms)
i===C(t)&&C(c)&&o.push($t(n,c,e));return o.push(...a.map(async i=>ce((await P(n,i)).levels))),ie(await Promise.all(o),!0)}
async function $t(n,t,e,s){e.terms.push(...D(t,n.settings.question_words));let{ordered:r,wholes:o}=w(t),a=s?C(t).trimEnd():
C(t),i=[...r.slice(0,-1),r.at(-1)+(a.endsWith(" ")?"":"*")],c=i.filter((u,h)=>!(h&&/^.\*?$/u.test(u)&&O(u)&&O(i[h-1]))),
l=await Promise.all([...c,...o.filter(E)].map(u=>P(n,u))),f=u=>l.every(({levels:h})=>h.has(u));if(c.length===1)return f;
let p=new Y(n,a,l,f);return e.phrases.push(p),u=>p.isIn(u)}async function le(n,t){let{query_chars:e,simplifications:s}=n.settings;if([...t].length>e)throw y(`the query has more th\
an ${e} characters. Shorten it.`,400);let r=lt(t).replace(/[“”]/g,'"').replace(/\s+/g," ").trim();return[...r].some(
o=>o>=N)&&It(await n.get(s)),re(r)?oe(n,r):{text:r,words:r,terms:[],phrases:[]}}async function ue(n,t,e){let{emphasis:s,
question_words:r,totals:o}=n.settings,a=f=>f.startsWith(x+x)?s.heading:f.startsWith(x)?f.at(-1)<N?s.hint:s.character:f.includes(
".")||E(f)?s.exact:1,{ordered:i}=w(t),c=[...D(t,r),...e,...ut(i),...Ht(i)],l=new Map(c.map(f=>[f,a(f)]));for(let[f,p]of(await n.
get(o)).synonyms){if(!` ${i.join(" ")} `.includes(f))continue;let u=D(p,r),h=u.filter(m=>[...m].length>1),g=ut(w(p).ordered).
filter(m=>m.at(-1)<N);for(let m of[...h.length?h:u,...g])l.has(m)||l.set(m,s.synonym)}return l}var tn=[en,nn,sn,rn];function fe(n,t){let e=tn.map(o=>o(t,n.settings.points,n.settings.places)),s=o=>Math.round(1e6*e.reduce(
(a,i)=>a+i(o),0))/1e6,r=t.numbers.map(o=>[o,s(o)]);return new Map(r.sort((o,a)=>a[1]-o[1]||o[0]-a[0]))}function en({all:n,
totals:t,words:e},s,r){let[o,a]=[new Map,new Map],i=0,c=(u,h,g,m)=>{for(let[d,$]of h){let[_,S]=u.get(d)??[0,0];u.set(d,[
_+g*$,S+($&1)*m])}};for(let{term:u,weight:h,levels:g,sections:m}of n){let d=u[0]>=N||u.at(-1)>=N?t.with_cjk:t.priors.length,
$=s.level*h*Math.log((d+1)/(g.size+.5)),_=h>=1&&!u.startsWith(x)?$:0;i+=_,c(o,g,$,_),c(a,m,$,_)}let l=[...a].sort((u,h)=>u[1][0]-
h[1][0]||u[0]-h[0]),f=new Map(l.map(([u,h])=>[Math.floor(u/r),h])),p=he(e,s);return u=>{let[[h,g],[m,d]]=[o,f].map(_=>_.
get(u)??[0,0]),$=i&&p===1?(Math.max(g,d)/i)**s.steepness:0;return h+s.section*p*m+s.coverage*$}}function nn({totals:n,words:t},e){
let s=he(t,e)*e.prior;return r=>s*n.priors[r]}function he(n,t){return n.match(T)?.some(O)?t.kept_if_cjk:1}function sn({names:n},t){
return e=>{if(!n.has(e))return 0;let{looseness:s,cost:r,isInternal:o}=n.get(e);return t.name-t.looseness*s-(o&&s?t.internal:
0)-r}}function rn({words:n,lists:t},e){let s=n.match(T)?.[0]===n?t.filter(({term:r})=>E(r)):[];return r=>s.some(({levels:o})=>o.
has(r))?e.signed:0}async function pe(n,t,e){let s=async(u,h)=>{let g=[...await ue(n,u,h)];return Promise.all(g.map(async([m,d])=>({weight:d,
...await P(n,m)})))},[r,o]=await Promise.all([Xt(n,t),n.get(n.settings.totals),s(t.words,t.terms)]),a=await s(r.words,[...t.
terms,...r.longer]),i=(u,h)=>u.levels.size-h.levels.size||(u.term<h.term?-1:1),c=a.filter(({term:u,levels:h})=>h.size&&!u.
startsWith(x)).sort(i),l=u=>e.every(h=>h.has(u))&&t.passes?.(u)!==!1,f=new Map(r.names.map(u=>[u.number,u]));return{numbers:t.
words?on(c,[...f.keys()],l,n.settings.enough):[...Array(t.passes?n.manifest.count:0).keys()].filter(l),words:r.words,corrected:r.
corrected,all:a,lists:c,names:f,totals:o}}function on(n,t,e,s){let r=new Set(t.filter(e)),o=n.filter(({term:a})=>[...a].
length>1);for(let{levels:a}of o.length?o:n){if(r.size>=s||r.size>=s/10&&a.size>2*s)break;for(let i of a.keys())e(i)&&r.add(
i)}return[...r]}var X=160,z=30,an=200;function me(n){return n.replace(/[０-９Ａ-Ｚａ-ｚ＿]/g,t=>String.fromCharCode(t.charCodeAt(
0)-65248))}function F(n){return n.replace(/[\u{10000}-\u{10ffff}]/gu,"\uFFFD")}var tt=class{#e;#t;#n;constructor(t){this.#e=
new Set(t.filter(s=>!s.endsWith("*"))),this.#t=t.filter(s=>s.endsWith("*")).map(s=>s.slice(0,-1));let e=t.filter(s=>!s.includes(
".",1)).map(s=>s.replace(/([a-z]{2})[ie]$|\*$/,"$1")).sort((s,r)=>r.length-s.length);this.#n=new RegExp(e.join("|").replace(
/[.+$]/g,"\\$&")||"(?!)","gu")}ofSummary(t){return{section:null,anchor:null,lang:null,snippet:t,highlights:this.#o(t)}}best(t,e,s){
let r=this.#s(t.map(([g,m])=>[v(g),v(m)]),e);if(!r.some(Boolean))return this.ofSummary(s);let[o,a,i,c,l,f]=t[r.indexOf(Math.
max(...r))],p=this.#r(a||o),u=f?{section:null,anchor:null}:{section:o||null,anchor:i};return{...l&&{url:u.anchor?`${l.split(
"#")[0]}#${i}`:l},...u,lang:c,snippet:p,highlights:this.#o(p)}}#s(t,e){let s=t.map(()=>0);for(let r of e){let o=r.endsWith(
"*")?` ${r.slice(0,-1)}`:` ${r} `,a=[...t.keys()].filter(i=>t[i].some(c=>c.includes(o)));for(let i of a){let[c,l]=t[i];s[i]+=
1+1/a.length+(c.includes(o)&&l.trim()?1/4:0)}}return s.map(r=>Math.round(r*1e6))}#r(t){let e=F(t),s=this.#l(t),[r,o]=[0,
-1];s.forEach(([i],c)=>{let l=Math.min(i+X-z,`${e}
`.indexOf(`
`,i)),p=new Set(s.slice(c).flatMap(([u,h])=>u<l?h:[])).size-e.startsWith(">>>",e.lastIndexOf(`
`,i)+1);p>o&&([r,o]=[i,p])});let a=e.slice(0,r).split(`
`);return cn(t.split(`
`)[a.length-1],a.at(-1).length)}#l(t){let e=me(t).replaceAll("\u0130","i").toLowerCase(),s=[...e.matchAll(this.#n)].map(
o=>[o.index,o.index+o[0].length]),r=F(t).length===t.length;return(s.length?s:[...this.#a(e)]).slice(0,an).map(([o,a])=>[
r?o:F(t.slice(0,o)).length,e.slice(o,a)])}#o(t){let e=[];for(let[s,r]of this.#a(me(t))){let o=e.at(-1);o&&s<=o[1]+"._-".
includes(t[s-1])?o[1]=Math.max(r,o[1]):e.push([s,r])}return e.map(s=>s.map(r=>F(t.slice(0,r)).length))}*#a(t){for(let e of t.
matchAll(T)){if(O(e[0])){let i=B(e[0]);for(let[c,l]of[...e[0].matchAll(/.(?=(.?))/gu)].entries()){let f=e.index+l.index;
this.#e.has(i.slice(c,c+2).join(""))?yield V(f,l[0]+l[1]):this.#t.includes(i[c])&&(yield V(f,l[0]))}continue}let{ordered:s,
wholes:r}=w(e[0]),o=[...s,...r].filter(i=>this.#c(i)),a=o.length&&!o.some(E)?[...this.#u(e[0],e.index)]:[];o.length&&(yield*a.
length?a:[V(e.index,e[0])])}}*#u(t,e){for(let s of t.matchAll(/[^.@$#+-]+/g))for(let r of this.#i(s[0])?s[0].matchAll(/.+/g):
s[0].matchAll(K))this.#i(r[0])&&(yield V(e+s.index+r.index,r[0]))}#i(t){let{ordered:e,wholes:s}=w(t);return[...s,...e.length===
1?e:[]].some(r=>this.#c(r))}#c(t){return this.#e.has(t)||this.#t.some(e=>t.startsWith(e))}};function V(n,t){return[n,n+t.
length]}function cn(n,t){let e=F(n),s=t>2*z?Math.max(0,Math.min(t-z,e.length-X)):0,r=s+X,[o,a]=[e.indexOf(" ",s),e.lastIndexOf(
" ",r-1)];for(s&&o>=0&&o<s+z/2&&(s=o+1);s&&/[0-9A-Za-z]/.test(e[s-1])&&s<r-X+z/2;)s+=1;return r<e.length&&a>=r-z/2&&(r=a),
(s?"\u2026":"")+[...n].slice(s,r).join("")+(r<e.length?"\u2026":"")}var ln=6;function et(n,{limit:t,offset:e},s){let[r,o]=[Number(t??s),Number(e??0)];if(!(r>=0&&o>=0))throw y("a limit or a\
n offset must be a number, and not negative.",400);return n.slice(o,o+r)}function Et({summaries:n,texts:t,...e},s){return{
...e,summary:s&&Object.hasOwn(n,s)&&n[s]||e.summary}}function Ot(n){return[n].flat().filter(Boolean)}async function ge(n,t,e){
let s=Ot(e.lang).map(k),r=s[0]??(e.reading&&k(e.reading)),[o,...a]=await Promise.all([le(n,t),...U.filter(S=>Ot(e[S]).length).
map(async S=>{let G=await Promise.all(Ot(e[S]).map(M=>Z(n,S,M)));return new Set(G.flatMap(M=>[...M]))})]),i=await pe(n,o,
a),{lists:c,names:l,corrected:f}=i,p=fe(n,i),u=Number(e.offset??0)+et(i.numbers,e,10).length,{numbers:h,approximate:g}=await Zt(
o,[...p.keys()],u),m=new tt(c.map(({term:S})=>S));async function d(S){let G=Math.round(p.get(S)*1e3)/1e3,M=await n.card(
S),H={...Et(M,r),versions:[]},st=c.filter(({levels:L})=>L.has(S)).slice(0,ln);if(l.has(S)||!st.length||!M.texts.length)return{
...H,...m.ofSummary(H.summary),score:G};let de=un(M.texts.length,st.map(({places:L})=>L.get(S))),we=await ft(n,M,de),ye=st.
map(({term:L})=>L),Tt=we.filter(([,,,L])=>!s.length||s.includes(L));return Tt.sort((L,Se)=>(Se[3]===r)-(L[3]===r)),{...H,
...m.best(Tt,ye,H.summary),score:G}}let[$,..._]=await Promise.all([e.facets&&kt(n,h),...et(h,e,10).map(d)]);return{query:t,
total:h.length,hits:_,corrected:f,approximate:g,...$&&{facets:$}}}function un(n,t){let e=Array(n).fill(0);for(let s of t){
let r=[...e.keys()].filter(o=>s>>o&1);for(let o of r)e[o]+=1+1/r.length}return e.indexOf(Math.max(...e))}var fn=1e3,hn=1e3;async function $s(n=new URL(".",import.meta.url)){let t=_t(n),e=await at(t),s=Date.now();async function r(){
s=Date.now(),e=await at(t,e)}async function o(a){let i=e,c=Date.now()-s>fn&&pn(hn,r()),[{value:l,reason:f}]=await Promise.
allSettled([a(i),c]);if(f?.isMissing&&e===i&&await r(),e!==i)return a(e);if(f)throw f;return l}return{search:(a,i)=>o(c=>ge(
c,String(a??""),i??{})),entry:a=>o(i=>mn(i,a)),tree:(a=[],i={})=>o(c=>gn(c,a,i)),version:()=>o(a=>JSON.stringify(a.manifest)),
link:a=>Lt(a,new URL("index.html",t))}}function pn(n,t){return new Promise((e,s)=>{let r=setTimeout(e,n);t.then(e,s).finally(
()=>clearTimeout(r))})}async function mn(n,t){let e=async i=>n.row(await n.get(i),t),{entries:s,pages:r}=n.manifest,[o,a]=await Promise.
all([e(s),e(r)]);if(!o)throw y(`no entry has the id "${t}".`,404);return{html:a,...o}}async function gn(n,t,e){let{tree:s,
translated_trees:r}=n.manifest,o=e.lang?k(e.lang):"",[{categories:a,members:i},c]=await Promise.all([n.get(s),Object.hasOwn(
r,o)&&n.get(r[o])]),l=nt(c||a,t)??nt(a,t);for(let d of Object.values(r))l??=nt(await n.get(d),t);if(!l)throw y(`there is\
 no category "${t.join(" > ")}".`,404);let f={path:[],introduction:"",children:c||a},p=l.reduce((d,$)=>d.children[$],f),
u=JSON.stringify(p.path),h=t.length?await n.row(i,u+o)??await n.row(i,u):[],m=(await Promise.all(et(h,e,100).map(d=>n.card(
d)))).map(d=>Et(d,o));return{path:p.path,introduction:p.introduction,categories:p.children,entries:m}}function nt(n,[t,...e]){
if(t===void 0)return[];let s=n.findIndex(o=>o.title===t),r=n[s]&&nt(n[s].children,e);return r&&[s,...r]}export{$s as open};
