"""Word tables whose swaps keep the meaning. `rules.replacements` explains the notation."""

ADJECTIVES = """
    big>large; large>big; huge/enormous; bigger/larger; biggest/largest; difficult>hard,tough; easy>simple;
    rich>wealthy; wealthy>rich; ill>sick,unwell; smart/clever; intelligent>clever,smart; angry>cross,mad;
    quick>fast; rapid>fast,quick; cheap/inexpensive; expensive>costly,pricey; strange>odd,weird; odd>strange;
    famous/well-known; terrible/awful; wonderful/marvelous; beautiful>lovely,gorgeous; delicious/tasty;
    glad>happy,pleased; sad>unhappy; afraid>scared,frightened; scared/frightened; tired>weary; dirty>filthy;
    incorrect>wrong; correct>right; dangerous>unsafe,hazardous; polite/courteous; rude/impolite;
    tiny>very small; boring>dull; stupid>dumb,foolish; brave/courageous; essential/vital;
    crucial>vital,essential; useful>helpful; obvious/evident; entire>whole; main>principal,chief;
    mandatory/compulsory; sufficient>enough; annual/yearly; additional>extra; exact/precise; frequent>common;
    rare>uncommon; funny>amusing; crazy>insane; worried>anxious,concerned; excellent>outstanding,superb;
    amazing>astonishing; reliable/dependable; suitable/appropriate; necessary>needed,required;
    exhausted>worn out; faster/quicker; fastest/quickest; prohibited/forbidden; permitted/allowed; noisy>loud;
    elderly>old; initial>first
"""

VERBS_WITH_OBJECT = """
    buy/purchase; begin>start; finish>complete; complete>finish; repair/fix; mend>repair,fix;
    choose>select,pick; select>choose; close>shut; shut>close; need>require; require>need; receive>get;
    obtain>get; assist>help; build>construct; construct>build; reject>turn down; postpone>put off,delay;
    cancel>call off; reduce>lower; hide/conceal; discuss>talk about; investigate>look into;
    look for/search for; look after/take care of; tolerate>put up with; remember>recall; hate>detest,loathe;
    love>adore; phone,telephone>call; allow/permit; turn on/switch on; turn off/switch off;
    throw away>discard,throw out; delete>erase; demonstrate>show; establish>set up; use>make use of;
    attend>go to; own>possess; rescue>save; enter>go into; verify>check; participate in/take part in;
    depend on/rely on; wait for>await; examine>inspect; modify,alter>change; encounter>come across;
    defeat>beat; protect>safeguard; provide>supply; understand>comprehend; deal with>handle;
    visit>pay a visit to; solve>resolve; improve>enhance; forbid>prohibit; hire>employ
"""

VERBS_WITHOUT_OBJECT = """
    begin>start; start>begin; happen/occur; die>pass away; disappear/vanish; return>come back; shout/yell;
    reply/respond; depart>leave; cry>weep; continue>carry on; decrease>go down,fall; increase>go up,rise;
    resign>step down; explode>blow up; escape>get away; apologize>say sorry; decide>make a decision;
    remain>stay; complain>make a complaint; recover>get better; hurry>rush
"""

VERBS_WITH_INFINITIVE = "try/attempt; begin/start; seem>appear; intend/plan; wish>want; decide>choose"

NOUNS = """
    car>automobile; automobile>car; movie>film; photo/photograph; shop>store; doctor>physician;
    physician>doctor; kid>child; child>kid; mistake/error; gift>present; sofa/couch; taxi/cab; bicycle/bike;
    airplane>plane; plane>airplane; apartment>flat; truck/lorry; elevator>lift; vacation>holiday;
    illness>sickness; lawyer/attorney; company>firm; customer/client; journey>trip; trip>journey;
    answer>reply; mom,mum>mother; dad>father; mother>mom; father>dad; grandmother/grandma;
    grandfather/grandpa; exam/examination; pupil>student; telephone>phone; television/TV; refrigerator/fridge;
    cellphone,cell phone>mobile phone; goal>aim; risk>danger; colleague/coworker; opportunity>chance;
    objective>goal,aim; method>technique; outcome>result; advertisement/ad; laboratory/lab;
    medication>medicine; employee>worker; writer/author; problem>issue; sidewalk>pavement; highway>motorway;
    cookie>biscuit; suggestion>proposal; story>tale; road>street; stone>rock; guy>man; lady>woman;
    region>area; purchaser>buyer; beverage>drink
"""

PHRASES = """
    almost/nearly; maybe>perhaps; perhaps>maybe; often>frequently; frequently>often; rarely/seldom;
    usually>normally,generally; immediately>right away,at once; right away>immediately; quickly>rapidly;
    finally>at last; suddenly>all of a sudden; completely/totally; entirely>completely; mainly/mostly;
    approximately>about,roughly; roughly>about; everyone/everybody; someone/somebody; anyone/anybody;
    nobody/no one; although>even though; even though>although; despite/in spite of;
    because of>owing to,due to; a lot of/lots of; plenty of>lots of; numerous>many; for example/for instance;
    in order to>to,so as to; prior to>before; regarding,concerning>about; currently>at present;
    right now>at the moment; whilst>while; at the moment>right now; nowadays/these days;
    every day>each day,daily; every year>each year,annually; every week>each week; every month>each month;
    by myself>on my own; by himself>on his own; twice>two times; by herself>on her own;
    by yourself>on your own; by accident/accidentally; on purpose/deliberately;
    as soon as possible>as quickly as possible; in addition to>besides; moreover/furthermore; until/till;
    therefore>consequently; amongst>among; towards/toward; thank you for/thanks for; instead of/rather than;
    a bit>a little; what kind of/what sort of/what type of; this kind of/this sort of;
    all the time>constantly; in the end>eventually; of course>naturally; next to>beside; abroad/overseas;
    previously/formerly; all over the world/around the world; the majority of the>most of the;
    especially/particularly; is going to be>will be; I'd like>I would like; I want to>I'd like to;
    I think that>I believe that; I guess>I suppose; I have no idea>I don't know; how do I/how can I;
    what is the best way to>how can one best; tonight>this evening; actually>in fact; obviously/clearly;
    certainly/definitely; extremely>exceedingly; recently>not long ago; is able to>can; are able to>can;
    a number of>several; thus>therefore; is located/is situated; garbage/trash/rubbish; luggage/baggage;
    fortunately/luckily; unfortunately>sadly,regrettably; again and again/over and over;
    as well as>along with
"""

SPELLINGS = """
    colour/color; colours/colors; favourite/favorite; favour/favor; neighbour/neighbor; neighbours/neighbors;
    behaviour/behavior; labour/labor; honour/honor; humour/humor; centre/center; centres/centers; grey/gray;
    theatre/theater; metres/meters; kilometres/kilometers; litres/liters; programme>program; licence>license;
    programmes>programs; defence/defense; offence/offense; organisation/organization; realise/realize;
    organisations/organizations; realised/realized; recognise/recognize; recognised/recognized; okay/OK;
    apologise/apologize; organised/organized; criticised/criticized; analyse/analyze; travelling/traveling;
    travelled/traveled; cancelled/canceled; jewellery/jewelry; cheque>check; tyre>tire; learnt>learned;
    e-mail/email; catalogue/catalog; ageing/aging; aeroplane/airplane; maths/math; judgement/judgment;
    the United States>the US,the U.S.; the US,the USA>the United States; the United Kingdom/the UK;
    the European Union/the EU; the United Nations/the UN; Dr.>Doctor; Professor>Prof.; versus>vs.;
    TV>television; the World Health Organization/the WHO; New York City>NYC; Los Angeles>LA; information>info;
    Mount>Mt.
"""

CONTRACTIONS = """
    don't/do not; doesn't/does not; didn't/did not; isn't/is not; aren't/are not; wasn't/was not; I'm/I am;
    weren't/were not; won't/will not; can't/cannot; couldn't/could not; wouldn't/would not; I'll/I will;
    shouldn't/should not; haven't/have not; hasn't/has not; hadn't/had not; mustn't/must not; I've>I have;
    you're/you are; we're/we are; they're/they are; you'll/you will; we'll/we will; he'll/he will;
    she'll/she will; they'll/they will; we've>we have; you've>you have; they've>they have; let's>let us;
    it is>it's; that is>that's; there is>there's; he is>he's; she is>she's; what is>what's
"""

UNITS = """
    km/kilometres,kilometers; kg/kilograms,kilos; mg/milligrams; cm/centimetres,centimeters;
    mph/miles per hour; mm/millimetres; ml/millilitres; pounds sterling>pounds; minutes>min; hours>hrs;
    GB/gigabytes; feet>ft; MB/megabytes; MW/megawatts; percent/per cent
"""

CONVERSIONS = """
    half an hour/30 minutes,thirty minutes; an hour,one hour>60 minutes,sixty minutes; two hours>120 minutes;
    two weeks>14 days,fourteen days,a fortnight; three weeks>21 days; for a week>for seven days,for 7 days;
    for a year>for twelve months,for 12 months; two years>24 months; six months>half a year;
    48 hours/two days; ten years,10 years>a decade; a decade>ten years,10 years;
    a century>a hundred years,100 years; a dozen>12; two decades>twenty years,20 years; three days>72 hours;
    at noon>at midday,at 12 p.m.; half of>50% of; a quarter of the>25% of the; three quarters of>75% of;
    fifteen minutes,15 minutes>a quarter of an hour
"""

CONDITIONS = """
    provided that>as long as,on condition that; so long as>as long as,provided that; except for>apart from;
    apart from>aside from; with the exception of>except for; in the event of>in case of; until>till,up until;
    as soon as I>the moment I; whenever>every time; only if>only on condition that
"""

HEDGES = """
    probably>most likely; perhaps>maybe,possibly; maybe>perhaps; allegedly>reportedly,supposedly;
    may be/might be; apparently>seemingly; may have/might have; seems to/appears to; seem to/appear to;
    seemed to/appeared to; is likely to>will probably; are likely to>will probably; it seems/it appears
"""
