"""Frames about who does what to whom. `templates` explains the notation."""

# Swapping a slot with its second ({name} with {name2}) changes the meaning of each of these.
ROLES = """
{name} [lent|loaned] {name2} {money}. = {name2} borrowed {money} from {name}.
= {name} lent {money} to {name2}.

{name} sold the {item} to {name2}. = {name2} [bought|purchased] the {item} from {name}.
= The {item} was sold to {name2} by {name}. = {name} sold {name2} the {item}.

{role} paid {role2} {money}. = {role2} was paid {money} by {role}.
= {role2} received a payment of {money} from {role}.

{name} owes {name2} {money}. = {name2} is owed {money} by {name}. = {name} owes {money} to {name2}.

{role} sent {role2} the {paper}. = {role} sent the {paper} to {role2}.
= The {paper} was sent to {role2} by {role}.

{name} gave {name2} a {item}. = {name2} [got|received] a {item} from {name}.
= {name2} was given a {item} by {name}.

{firm} [sued|took legal action against] {firm2} in {year}. = In {year}, {firm2} was sued by {firm}.

{firm} [acquired|bought|took over] {firm2}. = {firm2} was [acquired|bought|taken over] by {firm}.

{name} [beat|defeated] {name2} in the final. = {name2} lost to {name} in the final.
= In the final, {name2} was [beaten|defeated] by {name}. = {name} won the final against {name2}.

{role} [called|phoned|rang] {role2} on {weekday}. = On {weekday}, {role2} [got|received] a call from {role}.

{role} thanked {role2} after the {event}. = After the {event}, {role2} was thanked by {role}.
!= {role} blamed {role2} after the {event}. = After the {event}, {role2} was blamed by {role}.

{name} hired {name2}. = {name2} was [hired|taken on] by {name}. = {name} gave {name2} a job.
!= {name} [fired|dismissed] {name2}. = {name2} was [fired|sacked|dismissed] by {name}.

{role} followed {role2} into the {place}. = {role2} was followed into the {place} by {role}.

{name} invited {name2} to the {event}. = {name2} was invited to the {event} by {name}.
= {name2} got an invitation to the {event} from {name}.

{name} teaches {name2} {language}. = {name2} learns {language} from {name}.
= {name2} is taught {language} by {name}.

{name} reports to {name2}. = {name2} is {name}'s [boss|manager]. = {name} works under {name2}.

{name} is taller than {name2}. = {name2} is shorter than {name}. = {name2} is not as tall as {name}.

{name} is older than {name2}. = {name2} is younger than {name}. = {name} was born before {name2}.

{role} earns more than {role2}. = {role2} [earns|makes|is paid] less than {role}.

The {item} [costs more|is more expensive] than the {item2}.
= The {item2} [is cheaper|costs less] than the {item}.

The {item} [is heavier|weighs more] than the {item2}. = The {item2} [is lighter|weighs less] than the {item}.

The {vehicle} is [faster|quicker] than the {vehicle2}. = The {vehicle2} is slower than the {vehicle}.

{city} is [warmer|hotter] than {city2}. = {city2} is [colder|cooler] than {city}.
= It is warmer in {city} than in {city2}.

{city} [is|lies] north of {city2}. = {city2} [is|lies] [to the |]south of {city}.

{drug} works better than {drug2}. = {drug2} is less effective than {drug}.
= {drug} is more effective than {drug2}.

The {event} [is|takes place] before the {event2}. = The {event2} [is|takes place|comes] after the {event}.
= The {event2} follows the {event}.

{name} arrived [before|earlier than] {name2}. = {name2} [arrived|got there] [after|later than] {name}.

The {item} is [above|over] the {item2}. = The {item2} is [below|under|beneath] the {item}.

The {place} is behind the {place2}. = The {place2} is in front of the {place}.

{trouble} [caused|led to] {trouble2}. = {trouble2} was caused by {trouble}.
= {trouble2} resulted from {trouble}.
= {trouble2} happened because of {trouble}.

I [need|want] a ticket from {city} to {city2}. = I [need|want] a ticket to {city2} from {city}.

The {vehicle} [goes|travels] from {city} to {city2}. = The {vehicle} leaves {city} [for|and goes to] {city2}.
= The {vehicle} goes to {city2} from {city}.

{name} [moved|relocated] from {city} to {city2} in {year}.
= In {year}, {name} left {city} and moved to {city2}.

[Please t|T]ranslate the {paper} from {language} into {language2}.
= Put the {language} {paper} into {language2}.

The {event} was moved from {weekday} to {weekday2}. = The {event} is now on {weekday2} instead of {weekday}.
= They rescheduled the {event} to {weekday2} from {weekday}.

{figure} went from {percent} to {percent2}. = {figure} [changed|moved] to {percent2} from {percent}.

Copy the {file} from the {system} to the {system2}.
= The {file} should be copied to the {system2} from the {system}.

The {system} sends a request to the {system2}. = A request is sent [from|by] the {system} to the {system2}.

The {system} [depends|relies] on the {system2}. = The {system2} is [needed|required] by the {system}.

Replace the {food} with {food2}. = Use {food2} [instead|in place] of the {food}.
= Swap the {food} for {food2}.

I prefer {food} to {food2}. = I like {food} [more|better] than {food2}. = I like {food2} less than {food}.

I ordered a {colour} {item} but [got|received] a {colour2} one.
= They sent me a {colour2} {item} [instead of|rather than] the {colour} one I ordered.

The doctor switched me from {drug} to {drug2}. = My doctor replaced my {drug} with {drug2}.

Add the {food} before the {food2}. = Add the {food2} after the {food}.
= First add the {food}, then the {food2}.

{name} rents a flat from {name2}. = {name2} [lets|rents out] a flat to {name}. = {name2} is {name}'s landlord.

{role} [apologised|apologized|said sorry] to {role2}. = {role2} [got|received] an apology from {role}.
"""

# In these the two slots can change places.
MUTUAL = """
{name} married {name2} in {year}. = {name2} married {name} in {year}.
= {name} and {name2} got married in {year}.

{name} met {name2} at the {place}. = {name2} met {name} at the {place}.
= {name2} and {name} met at the {place}.

The {place} is [next to|beside] the {place2}. = The {place2} is [next to|beside] the {place}.
!= The {place} is [far|a long way] from the {place2}. = The {place2} is [far|a long way] from the {place}.

{name} is [as old as|the same age as] {name2}. = {name2} and {name} are the same age.
= {name2} is as old as {name}.

{firm} merged with {firm2}. = {firm2} merged with {firm}. = {firm2} and {firm} merged.

We need {food}, {food2} and a {item}. = We need a {item}, {food2} and {food}.
= {food2}, {food} and a {item} are needed.

{name} speaks {language} and {language2}. = {name} speaks [both |]{language2} and {language}.
!= {name} speaks neither {language} nor {language2}. = {name} doesn't speak {language2} or {language}.

Can I take {drug} [with|together with] {drug2}? = Is it [safe|OK] to take {drug2} and {drug} together?

[What is|What's] the difference between a {item} and a {item2}? = How does a {item2} differ from a {item}?

The {place} is open on {weekday} and {weekday2}. = On {weekday2} and {weekday} the {place} is open.
!= The {place} is [closed|shut] on {weekday} and {weekday2}.
= The {place} doesn't open on {weekday2} or {weekday}.
"""
