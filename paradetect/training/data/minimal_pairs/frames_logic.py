"""Frames about opposites, negation, quantity, obligation, conditions and hedges. See `templates`."""

LOGIC = """
How do I [turn on|enable|switch on|activate] {feature}? = How can {feature} be [turned on|enabled]?
!= How do I [turn off|disable|switch off|deactivate] {feature}? = How can {feature} be [turned off|disabled]?

I [want|would like] to [cancel|end] my {plan}. = Please [cancel|terminate] my {plan}.
!= I [want|would like] to [renew|extend] my {plan}. = Please [renew|extend] my {plan}.
!= I [don't|do not] want to cancel my {plan}. = Please [don't|do not] cancel my {plan}.

How do I [delete|remove|erase] a {file}? = What's the way to [get rid of|delete] a {file}?
!= How do I [restore|recover] a {file}? = How can I get a {file} back?
!= How do I share a {file}? = What's the way to share a {file}?

The {paper} was [approved|accepted]. = They [approved|accepted] the {paper}. = The {paper} got the go-ahead.
!= The {paper} was [rejected|turned down]. = They [rejected|turned down|did not accept] the {paper}.
!= The {paper} is still [being reviewed|under review]. = They are still reviewing the {paper}.

My {item} [has arrived|has been delivered]. = I [have received|got] my {item}.
!= My {item} [hasn't arrived|has not been delivered] yet. = I'm still waiting for my {item} to arrive.

The {item} [works|is working] [fine|properly]. = There is nothing wrong with the {item}.
!= The {item} [doesn't work|is not working]. = The {item} is [broken|out of order|faulty].

The {item} is [in stock|available]. = We have the {item} in stock.
!= The {item} is [out of stock|sold out|not available]. = We [have run out of|have no stock of] the {item}.

The payment for the {item} [went through|succeeded]. = The payment for the {item} was successful.
!= The payment for the {item} [failed|did not go through]. = The payment for the {item} was unsuccessful.

{figure} [rose|increased|went up|grew] by {percent}. = There was a [rise|gain] of {percent} in {figure}.
!= {figure} [fell|decreased|went down|dropped] by {percent}.
= There was a [fall|drop] of {percent} in {figure}.

{figure} [doubled|rose by 100%] in {year}. = In {year}, {figure} became twice as high.
!= {figure} [halved|fell by half] in {year}. = In {year}, {figure} [dropped|fell] by 50%.
!= {figure} [stayed the same|did not change] in {year}. = In {year}, {figure} [was unchanged|remained steady].

{name} passed the {language} [exam|test]. = {name} [did not fail|got through] the {language} [exam|test].
!= {name} failed the {language} [exam|test]. = {name} [did not|didn't] pass the {language} [exam|test].

{name} remembered to [bring|take] the {item}. = {name} [didn't|did not] forget to bring the {item}.
!= {name} forgot to [bring|take] the {item}. = {name} [didn't|did not] remember to bring the {item}.

{role} [attended|went to|was present at] the {event}. = {role} [didn't miss|came to] the {event}.
!= {role} [missed|was absent from] the {event}. = {role} [didn't attend|was not at] the {event}.

The {vehicle} to {city} [was on time|was punctual]. = The {vehicle} to {city} [was not late|ran on schedule].
!= The {vehicle} to {city} was [late|delayed].
= The {vehicle} to {city} [was not on time|ran behind schedule].
!= The {vehicle} to {city} was [cancelled|canceled]. = They [cancelled|called off] the {vehicle} to {city}.

The {system} is [up|online|running]. = The {system} is [up and running|not down].
!= The {system} is [down|offline]. = The {system} [is not|isn't] [running|online].

This dish [contains|has|is made with] {food}. = This dish has {food} in it.
!= This dish [contains no|is free of|is made without] {food}.
= This dish [doesn't|does not] [contain|have] any {food}.
!= This dish [may|might] contain {food}. = It is possible that this dish [contains|has] {food}.

Take {drug} [with food|with a meal]. = {drug} should be taken with [food|a meal].
!= Take {drug} [without food|on an empty stomach]. = {drug} should be taken on an empty stomach.

Take {drug} before [meals|eating]. = Before [you eat|meals], take {drug}.
!= Take {drug} after [meals|eating]. = After [you eat|meals], take {drug}.

The patient [has|reports|complains of] {symptom}. = The patient is suffering from {symptom}.
!= The patient [does not have|doesn't have] {symptom}. = The patient is not suffering from {symptom}.

Can {drug} cause {symptom}? = Is {symptom} a [possible |]side effect of {drug}?
= Could I get {symptom} from {drug}?
!= Can {drug} [treat|relieve] {symptom}? = Does {drug} help [with|against] {symptom}?

{name} should [stop taking|come off] {drug}. = {name} [ought to|should] discontinue {drug}.
!= {name} should [start|begin] taking {drug}. = {name} [ought to|should] go on {drug}.
!= {name} should [keep|continue|carry on] taking {drug}. = {name} should not stop taking {drug}.

My left {limb} hurts. = I have [a |]pain in my left {limb}. != My right {limb} hurts.
= I have pain in my right {limb}.

{name} tested positive on {weekday}. = On {weekday}, {name}'s test [was|came back] positive.
!= {name} tested negative on {weekday}. = On {weekday}, {name}'s test [was|came back] negative.

You [must|have to|need to] [bring|show] the {paper}. = You are required to [bring|show] the {paper}.
!= You [don't have to|need not|don't need to] bring the {paper}.
= Bringing the {paper} is [optional|not required].
!= You [must not|mustn't|are not allowed to] bring the {paper}.
= Bringing the {paper} is [forbidden|prohibited].

[Dogs|Pet dogs] are [allowed|permitted] in the {place}. = You [can|may] bring [dogs|a dog] into the {place}.
!= Dogs are [not allowed|banned|forbidden] in the {place}.
= You [can't|may not] bring [dogs|a dog] into the {place}.

[At least|No fewer than] {count} people must attend the {event}. = The {event} needs {count} or more people.
= A minimum of {count} people must attend the {event}.
!= [At most|No more than] {count} people may attend the {event}. = The {event} is limited to {count} people.

The {item} costs [more than|over] {money}. = The price of the {item} [is above|exceeds] {money}.
!= The {item} costs [less than|under] {money}. = The price of the {item} is [below|under] {money}.
!= The {item} costs exactly {money}. = The price of the {item} is precisely {money}.

[All|All of] the guests liked the {event}. = [Every|Each] guest [liked|enjoyed] the {event}.
!= [Some|Some of the] guests liked the {event}. = The {event} was [liked|enjoyed] by some of the guests.
!= None of the guests liked the {event}. = [No|Not one|Not a single] guest [liked|enjoyed] the {event}.

Not all of the staff have read the {paper}. = Some of the staff [have not|haven't] read the {paper}.
!= None of the staff have read the {paper}. = [Nobody|No one] on the staff has read the {paper}.

{name} always takes the {vehicle}. = {name} takes the {vehicle} every time.
!= {name} [sometimes|occasionally] takes the {vehicle}. = {name} takes the {vehicle} [now and then|at times].
!= {name} [rarely|seldom|hardly ever] takes the {vehicle}. = {name} almost never takes the {vehicle}.

Only {role} can sign the {paper}. = [Nobody|No one] [but|except|other than] {role} can sign the {paper}.
!= Anyone [but|except] {role} can sign the {paper}. = The {paper} can be signed by anyone other than {role}.
!= {role} can also sign the {paper}. = The {paper} can be signed by {role} [too|as well].

The {place} is open every day [except|but] {weekday}.
= The {place} opens daily, [apart from|except on] {weekday}.
!= The {place} is open every day. = The {place} opens [daily|seven days a week].
!= The {place} is open only on {weekday}. = {weekday} is the only day the {place} is open.

We will refund the {item} [if|provided that|as long as] you have the receipt.
= If you have the receipt, [we will refund the {item}|you'll get your money back for the {item}].
!= We will refund the {item}. = You'll get [your money back|a refund] for the {item}.
!= We will refund the {item} even if you have no receipt. = Even without a receipt, we will refund the {item}.

The {event} will [go ahead|take place] unless it rains.
= If it [doesn't|does not] rain, the {event} will go ahead.
!= The {event} will [go ahead|take place] even if it rains.
= Rain or no rain, the {event} will [go ahead|happen].
!= The {event} will [go ahead|take place] if it rains. = If it rains, the {event} will [go ahead|happen].

Call a doctor if you [have|get] {symptom}. = [If you|Should you] [have|get] {symptom}, [call|phone] a doctor.
!= Call a doctor. = [Phone|Ring|Please call] a doctor.

Delivery is free [on|for] orders [over|above] {money}.
= Orders of more than {money} [ship|are delivered] free.
!= Delivery is free [on|for] all orders. = [Every order ships|All orders are delivered] free.
!= Delivery is free [on|for] orders [under|below] {money}.
= Orders of less than {money} [ship|are delivered] free.

Don't restart the {system} until the update [has finished|is done].
= Wait for the update to [finish|complete] before restarting the {system}.
!= [Don't|Do not] [restart|reboot] the {system}. = The {system} [must|should] not be [restarted|rebooted].
!= Restart the {system} before the update [has finished|is done].
= Before the update ends, reboot the {system}.

{drug} [may|might|could] cause {symptom}. = It is possible that {drug} causes {symptom}.
!= {drug} [always |definitely |]causes {symptom}. = {symptom} is [always |definitely |]caused by {drug}.
!= {drug} [does not|doesn't] cause {symptom}. = {symptom} is not caused by {drug}.

{role} [allegedly|reportedly] stole the {item}. = {role} is [alleged|said] to have stolen the {item}.
!= {role} stole the {item}. = The {item} was stolen by {role}.
!= {role} denied stealing the {item}. = {role} denied having stolen the {item}.

The {event} will probably be [postponed|put off]. = The {event} is likely to be [postponed|put off].
!= The {event} has been [postponed|put off]. = They have [postponed|put off] the {event}.
!= The {event} is unlikely to be [postponed|put off]. = The {event} probably won't be [postponed|put off].

{firm} [plans|intends] to open an office in {city}. = {firm} is planning to open a {city} office.
!= {firm} has opened an office in {city}. = An office has been opened in {city} by {firm}.
!= {firm} has [closed|shut] its office in {city}. = {firm} has shut down its {city} office.

{name} [almost|nearly] missed the {vehicle}. = {name} [only just|barely] caught the {vehicle}.
!= {name} missed the {vehicle}. = {name} [didn't|failed to] catch the {vehicle}.

{name} still [works|is working] at the {place}. = {name} continues to work at the {place}.
!= {name} no longer works at the {place}. = {name} [doesn't|does not] work at the {place} [any more|anymore].

{name} has [already |][sent|submitted] the {paper}.
= The {paper} has [already |]been [sent|submitted] by {name}.
!= {name} [will|is going to] [send|submit] the {paper}. = The {paper} will be [sent|submitted] by {name}.
!= {name} refused to [send|submit] the {paper}. = {name} declined to [send|submit] the {paper}.

The price of the {item} includes tax. = Tax is included in the price of the {item}.
!= The price of the {item} [excludes|does not include] tax. = Tax is not included in the price of the {item}.

The {item} is too [big|large]. = The {item} is not small enough.
!= The {item} is too small. = The {item} [is not|isn't] [big|large] enough.

I can't [log in|sign in] to the {system}. = I'm [unable|not able] to [log in|sign in] to the {system}.
!= I can't [log out|sign out] of the {system}. = I'm [unable|not able] to [log out|sign out] of the {system}.
!= I can [log in|sign in] to the {system}. = I'm able to [log in|sign in] to the {system}.

[When|What time] does the {place} open? = At what time does the {place} open?
!= [When|What time] does the {place} [close|shut]? = What is the closing time of the {place}?
!= Where is the {place}? = [How do I find|Where can I find] the {place}?

How much [is|do you charge for] the {item}? = What does the {item} cost? = What's the price of the {item}?
!= How much does the {item} weigh? = [How heavy is|What is the weight of] the {item}?

{role} [supports|is in favour of|backs] the {paper}. = The {paper} has the [support|backing] of {role}.
!= {role} [opposes|is against|objects to] the {paper}. = The {paper} is opposed by {role}.

I [loved|really liked] the {place}. = I thought the {place} was [great|wonderful].
!= I [hated|really disliked] the {place}. = I thought the {place} was [awful|terrible].

[Remember|Don't forget] to lock the {place}. = [Make sure you|Be sure to] lock the {place}.
!= [Remember|Don't forget] to unlock the {place}. = [Make sure you|Be sure to] unlock the {place}.
"""
