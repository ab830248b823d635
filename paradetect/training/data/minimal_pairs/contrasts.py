"""Word tables whose swaps change the meaning. `rules.replacements` explains the notation."""

ADJECTIVES = """
    big,large,huge/small,tiny; good,excellent/bad,terrible; better/worse; best/worst; hot/cold; warm/chilly;
    easy,simple/difficult,complicated; easier/harder; easiest/hardest; cheap/expensive; rich,wealthy/poor;
    happy/sad,unhappy,miserable; strong/weak; stronger/weaker; strongest/weakest; high/low; higher/lower;
    highest/lowest; bigger,larger/smaller; biggest,largest/smallest; older/younger; oldest/youngest;
    young>old,elderly; new>old; faster/slower; fastest/slowest; quick,rapid/slow; tall>short; taller>shorter;
    wide/narrow; thick/thin; deep/shallow; heavy>light; heavier/lighter; bright/dark; clean/dirty; wet/dry;
    empty>full; loud,noisy/quiet; safe/dangerous,unsafe; healthy/sick,unhealthy; alive/dead; awake/asleep;
    true/false; correct/incorrect,wrong; polite/rude; friendly/hostile; generous/stingy; brave/cowardly;
    smart,clever,intelligent/stupid; wise/foolish; beautiful/ugly; interesting,exciting/boring; calm/nervous;
    proud/ashamed; guilty/innocent; married>divorced,unmarried; public/private; positive/negative; wild/tame;
    major/minor; maximum/minimum; internal/external; indoor/outdoor; domestic/foreign; urban/rural;
    permanent/temporary; ancient/modern; common/rare; natural/artificial; mandatory,compulsory/optional;
    optimistic/pessimistic; superior/inferior; male/female; northern/southern; eastern/western; soft>hard;
    upper>lower; inner/outer; previous>next; initial/final; mild/severe; acute/chronic; benign/malignant;
    sweet/bitter,sour; fresh/stale; smooth/rough; tight/loose; sharp/blunt; online/offline; absent>present;
    useful/useless; harmful/harmless; careful/careless; painful/painless; powerful/powerless; lazy/diligent;
    delicious/disgusting; wonderful/awful; similar/different; automatic/manual; horizontal/vertical;
    incoming/outgoing; maximal/minimal; warmer,hotter/colder; richer/poorer; cheaper>more expensive;
    drunk/sober; odd>normal; strange/normal; cruel>kind; strict/lenient; busy/idle; closed>open;
    liberal/conservative; daily/weekly/monthly/yearly; red/blue/green/yellow/black/white/brown/pink/purple
"""

NEGATIVE_PREFIXES = """
    able/unable; available/unavailable; aware/unaware; likely/unlikely; necessary/unnecessary; fair/unfair;
    usual/unusual; known/unknown; lucky/unlucky; pleasant/unpleasant; comfortable/uncomfortable; paid/unpaid;
    important/unimportant; acceptable/unacceptable; successful/unsuccessful; expected/unexpected;
    employed/unemployed; willing/unwilling; clear/unclear; stable/unstable; reliable/unreliable;
    reasonable/unreasonable; popular/unpopular; familiar/unfamiliar; limited/unlimited; suitable/unsuitable;
    official/unofficial; realistic/unrealistic; related/unrelated; harmed/unharmed; possible/impossible;
    patient>impatient; polite/impolite; moral/immoral; mature/immature; legal/illegal; logical/illogical;
    regular/irregular; relevant/irrelevant; responsible/irresponsible; valid/invalid; visible/invisible;
    accurate/inaccurate; adequate/inadequate; appropriate/inappropriate; complete/incomplete; direct/indirect;
    effective/ineffective; efficient/inefficient; sufficient/insufficient; significant/insignificant;
    active/inactive; capable/incapable; compatible/incompatible; consistent/inconsistent; secure/insecure;
    convenient/inconvenient; formal/informal; eligible/ineligible; honest/dishonest; loyal/disloyal;
    satisfied/dissatisfied; normal/abnormal; symptomatic/asymptomatic; safe/unsafe; true/untrue
"""

# "Not" and the word on the right say what the word on the left says: there is no middle ground.
COMPLEMENTS = """
    absent>present; dead>alive; asleep>awake; false,untrue>true; incorrect>correct; innocent>guilty;
    unable>able; unavailable>available; unaware>aware; unlikely>likely; unnecessary>necessary; unfair>fair;
    unknown>known; impossible>possible; illegal>legal; invalid>valid; invisible>visible; unsafe>safe;
    unclear>clear; unacceptable>acceptable; unsuccessful>successful; unwilling>willing; unreliable>reliable;
    irrelevant>relevant; incomplete>complete; insufficient>sufficient; inadequate>adequate; unhappy>happy;
    unimportant>important; uncomfortable>comfortable; unfamiliar>familiar; unsure>sure; uncertain>certain;
    unemployed>employed; unmarried>married; incapable>capable; ineffective>effective; dishonest>honest;
    forbidden,prohibited>allowed,permitted; optional>required,mandatory; unusual>usual; inaccurate>accurate;
    unsuitable>suitable; dissatisfied>satisfied; uncommon>common; impolite>polite
"""

VERBS_WITH_OBJECT = """
    buy/sell; love,like/hate; accept,approve/reject; win/lose; remember/forget; push/pull; open/close;
    lock/unlock; start,begin/finish; increase/reduce,decrease; raise>lower; add>remove; include/exclude;
    import/export; hire/fire; support/oppose; praise/criticize; attack/defend; send/receive;
    build,create/destroy; repair,fix/break; strengthen/weaken; encourage/discourage; allow,permit/forbid;
    enable/disable; install/uninstall; upload/download; connect/disconnect; activate/deactivate; load/unload;
    encrypt/decrypt; upgrade/downgrade; confirm/cancel,deny; admit/deny; save/delete,waste; hide/reveal;
    deposit/withdraw; lend/borrow; earn>spend; catch>miss; pass>fail; obey/disobey; trust/distrust;
    pack/unpack; tighten/loosen; maximize/minimize; improve/worsen; reward/punish; arrest/release; join>leave;
    enter>leave; fill>empty; cause/prevent; gain>lose; follow>ignore; help>hinder; respect/despise;
    protect/endanger; turn on/turn off; switch on/switch off; turn up/turn down; put on/take off;
    extend/shorten; renew>cancel; block/unblock; wash/paint; write>read; teach/study; rent>buy;
    underestimate/overestimate; ask>answer; borrow>steal; order>return; sign>reject; visit>avoid; heat>cool
"""

VERBS_WITHOUT_OBJECT = """
    rise,climb/fall,drop; increase/decrease; win/lose; succeed/fail; agree/disagree; arrive/leave; laugh/cry;
    appear/disappear; improve/worsen; grow/shrink; open/close; start,begin/end; survive/die;
    smile/frown; whisper/shout; melt/freeze; expand/contract; log in/log out; check in/check out; walk/drive;
    go up/go down; move in/move out; speed up/slow down; stand up/sit down; sing/dance; swim/run; sit/stand
"""

RELATIONS = """
    above/below; inside/outside; more than/less than; earlier/later; upstairs/downstairs; indoors/outdoors;
    quickly/slowly; loudly/quietly; happily/sadly; forward>backward; in front of the/behind the;
    in favour of,in favor of>against; the same as>different from; too much/too little; too many/too few;
    too early/too late; far from>close to; north/south; east/west; the left/the right; better than/worse than;
    fortunately/unfortunately; because of/in spite of; despite>because of; on purpose/by accident;
    deliberately/accidentally; vote for/vote against; voted for/voted against; good at/bad at; on time>late;
    arrived early/arrived late; up early/up late; the top of/the bottom of; the beginning of/the end of;
    correctly/incorrectly; directly/indirectly; legally/illegally; including/excluding; the most>the least;
    the least>the most; fewer>more
"""

ABSTRACT_NOUNS = """
    success/failure; victory/defeat; profit/loss; friend/enemy; winner/loser; buyer/seller; question/answer;
    advantage/disadvantage; strength/weakness; majority/minority; increase/decrease; import/export;
    arrival/departure; entrance/exit; birth/death; employer/employee; landlord/tenant; presence/absence;
    supporter/opponent; input/output; surplus/deficit; reward/punishment; host/guest; sender/recipient;
    producer/consumer; approval/rejection; lender/borrower; cause/consequence; asset/liability
"""

COUNT_NOUNS = """
    dog/cat/horse/cow/rabbit/bird/pig/monkey; lion/tiger/wolf/elephant/snake;
    car/bus/train/truck/bicycle/taxi; plane/boat/helicopter;
    mother/father/sister/brother/uncle/aunt/cousin/son/daughter/grandmother; wife/husband;
    girlfriend/boyfriend; boy/girl; man/woman; king/queen; teacher/student; doctor/patient;
    nurse/lawyer/dentist/engineer/farmer/pilot/soldier/journalist/waiter; singer/actor/painter/writer/dancer;
    apple/banana/peach/lemon/pear/strawberry; potato/tomato/onion/carrot; cake/sandwich/pizza/salad/egg;
    table/chair/bed/sofa/shelf; door/window/roof/wall; kitchen/bedroom/bathroom/garage/garden/basement;
    school/hospital/church/library/museum/hotel/restaurant/airport/factory/bank/prison; city/village;
    river/lake/mountain/forest/beach/island; bridge/tunnel; shirt/hat/jacket/skirt/scarf/sweater; shoe/glove;
    book/newspaper/letter/magazine; movie/song/novel/poem; guitar/piano/violin/drum/flute; pen/pencil/brush;
    phone/laptop/camera/printer/radio/television; key/wallet/umbrella/passport/ticket/suitcase;
    knife/fork/spoon; cup/plate/bottle/bowl; arm/leg/shoulder/knee/ankle/finger; eye/ear/nose/tooth;
    lung/kidney/liver/stomach; fever/headache/cough/rash; password/username; invoice/receipt/contract;
    meeting/wedding/concert/funeral/exam/interview; tree/flower; price/size/weight/colour; customer/supplier;
    boss/neighbor/colleague; house/office/shop; virus/parasite; vaccine/antibiotic; salary/pension/loan
"""

MASS_NOUNS = """
    coffee/tea/milk/juice/beer/wine; rice/bread/cheese/meat/soup/fruit; sugar/salt/butter/flour; rain/snow;
    beef/pork/chicken; breakfast/lunch/dinner; gold/silver/copper/steel; coal/oil/electricity; war/peace;
    tennis/football/golf/baseball/chess/basketball/cricket; physics/chemistry/biology/mathematics/geography;
    cancer/diabetes/asthma/malaria/influenza; software/hardware; agriculture/tourism/education; cotton/wool
"""

PROPER_NOUNS = """
    France/Germany/Spain/Italy/Poland/Sweden/Greece/Portugal/Austria/Ireland/Turkey/Russia/Ukraine/Norway;
    China/Japan/India/Pakistan/Iran/Iraq/Israel/Egypt/Brazil/Canada/Mexico/Australia/Nigeria/Kenya;
    London/Paris/Berlin/Rome/Madrid/Boston/Chicago/Tokyo/Moscow/Sydney/Delhi/Toronto/Prague/Vienna/Mumbai;
    Europe/Asia/Africa; California/Texas/Florida/Ohio; Google/Microsoft/Amazon/Facebook/Samsung/Intel;
    French/German/Spanish/Italian/Japanese/Chinese/Russian/English/Greek; Python/Java/JavaScript;
    Tom/John/David/Peter/Paul/James/Michael/George/Robert/Daniel/Ahmed/Carlos/Ken/Richard/William;
    Mary/Alice/Anna/Sarah/Emma/Laura/Susan/Jane/Priya/Elizabeth; Android/Windows/Linux; Christmas/Easter
"""

CALENDAR = """
    Monday/Tuesday/Wednesday/Thursday/Friday/Saturday/Sunday; Mondays/Tuesdays/Fridays/Saturdays/Sundays;
    January/February/March/April/June/July/August/September/October/November/December;
    morning/afternoon/evening; summer/winter/autumn; noon/midnight; yesterday>today,last week;
    today>this week; tomorrow>today,next week; tonight>tomorrow; last week/last month/last year;
    next week/next month/next year; this week/this month/this year;
    every day/every week/every month/every year; weekends/weekdays
"""

UNITS = """
    seconds/minutes/hours/days/weeks/months/years; dollars/euros/pounds/yen/cents; million/billion;
    miles/kilometers,kilometres,km/meters,metres/feet/inches; kg/mg/g; kilograms/grams/tons/ounces; cm/mm;
    litres,liters/gallons; hundred/thousand; MB/GB/TB; mW/MW/kW; mph/km per hour; acres/hectares
"""

QUANTIFIERS = """
    all of/some of/none of; most of>none of,a few of; all the>some of the,half of the;
    always>sometimes,rarely; sometimes>always,never; often,usually>rarely,never; rarely,seldom>often,always;
    never>always,often; everyone,everybody>someone,nobody; everything>nothing,something;
    nobody,no one>everybody,somebody; nothing>everything; everywhere>nowhere;
    many people>few people,all people; some people>all people,no people; most people>few people;
    both of>neither of,one of; completely,entirely,fully>partly; partly>completely; twice>once,three times;
    a lot of>hardly any; half of>all of,a quarter of; a few>a great many
"""
