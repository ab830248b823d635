"""Frames whose meaning hangs on one amount, time, code or noun. `templates` explains the notation."""

DETAILS = """
The {place} [opens|opens its doors] at {time}. = Opening time at the {place} is {time}.
!= The {place} [closes|shuts] at {time}. = Closing time at the {place} is {time}.

The {event} [starts|begins] at {time} on {weekday}.
= On {weekday}, the {event} [starts|begins|kicks off] at {time}.

The {vehicle} to {city} [leaves|departs] at {time}. = Departure time for the {city} {vehicle} is {time}.

The {paper} is due [on|by] {date}. = The deadline for the {paper} is {date}.

The {event} [is|takes place|will be held] on {date}. = {date} is the date of the {event}.

{name} was born in {city} in {year}. = In {year}, {name} was born in {city}.

{firm} was [founded|established|set up] in {year}. = {firm} [dates from|came into being in] {year}.

The {item} costs {money}. = The price of the {item} is {money}. = The {item} [is priced at|sells for] {money}.

I was [charged|billed] {price} for the {item}. = They [charged|billed] me {price} for the {item}.
!= I was refunded {price} for the {item}. = They gave me {price} back for the {item}.

[Please t|T]ransfer {money} to account {id}. = [Send|Please send] {money} to account {id}.
!= [Please t|T]ransfer {money} from account {id}. = [Take|Move] {money} out of account {id}.

Where is my order {id}? = [Can|Could] you tell me where my order {id} is?

Order {id} [was shipped|was dispatched|went out] on {weekday}.
= We [shipped|sent out] order {id} on {weekday}.

Ticket {id} has been [resolved|closed]. = We have [resolved|closed] ticket {id}.
!= Ticket {id} has been reopened. = We have opened ticket {id} again.

Flight {code} [leaves|departs] from gate {count}. = Gate {count} is the departure gate for flight {code}.

The {system} [shows|displays|returns] error {code}. = I [get|am getting] error {code} from the {system}.

The {event} is in room {room}. = Room {room} is where the {event} [is held|takes place].

{name}'s office is on the {nth} floor. = {name} has an office on the {nth} floor.

The bug was fixed in version {version}. = Version {version} [fixed|contains the fix for] the bug.
!= The bug was introduced in version {version}. = The bug first appeared in version {version}.

The {system} [requires|needs] {size} of memory. = You need {size} of memory to run the {system}.

Each {file} can be up to {size}. = The [maximum size of|size limit for] a {file} is {size}.

Take {dose} of {drug} {often}. = {dose} of {drug} should be taken {often}.
= The dose of {drug} is {dose} {often}.

The patient was given {dose} of {drug}. = The patient received {dose} of {drug}.
= They gave the patient {dose} of {drug}.

I have had {symptom} for {period}. = For {period} now I've [had|been suffering from] {symptom}.

The {item} weighs {weight}. = The weight of the {item} is {weight}. = The {item} is {weight} in weight.

Add {volume} of water to the {food}. = Pour {volume} of water [over|onto] the {food}.

The device [produces|puts out] {power}. = The device has an output of {power}.
= The device's output is {power}.

The speed limit near the {place} is {speed}. = Near the {place}, you may not drive faster than {speed}.

It was {degrees} in {city} on {weekday}. = On {weekday} the temperature in {city} was {degrees}.

Store the samples at {degrees}. = The samples [should|must] be [kept|stored] at {degrees}.

The {place} is {distance} [away|from here]. = It is {distance} [from here |]to the {place}.

The repair [takes|will take] {period}. = It [takes|will take] {period} to do the repair.

You can return the {item} within {period}. = You have {period} to [return|send back] the {item}.

{crowd} people [attended|came to] the {event}. = The {event} was attended by {crowd} people.

{firm} [cut|eliminated] {crowd} jobs in {city}. = In {city}, {crowd} jobs were [cut|eliminated] by {firm}.
!= {firm} [created|added] {crowd} jobs in {city}. = In {city}, {crowd} jobs were [created|added] by {firm}.

I'd like to [book|reserve] a table for {count} on {weekday}.
= Can I [book|reserve] a table on {weekday} for {count}?

Members get {percent} off the {item}. = The {item} is {percent} cheaper for members.

{name} is {count} years old. = {name} is [aged {count}|{count} years of age].

I'd like the {item} in {colour}. = I [want|would like] the {colour} {item}.

I'm allergic to {food}. = I have an allergy to {food}. = {food} can give me an allergic reaction.

I [lost|have lost] my {item} at the {place}. = My {item} [went missing|got lost] at the {place}.
!= I [found|have found] my {item} at the {place}. = My {item} turned up at the {place}.

Back up the {system} {often}. = The {system} [should|needs to] be backed up {often}.

After a long discussion on {weekday}, {role} agreed to pay {money} for the {item} and to collect it
    from {city}.
= {role} agreed on {weekday}, after talking it over at length, to pay {money} for the {item} and
    pick it up in {city}.

{firm} said on {weekday} that {figure} had risen by {percent} since {year}, [mainly|mostly] because
    of {trouble}.
= {figure} has gone up {percent} since {year}, largely [due|owing] to {trouble}, {firm} said on {weekday}.
"""
