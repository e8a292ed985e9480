"""Three short poems in each of two voices, model-written for the tests."""

SEA = """The tide came in at evening,
And the tide went out at dawn;
I stood upon the harbour wall
And watched the boats go on.

The gulls were in the rigging,
The salt was in the air,
And then I heard the harbour bell
And knew that you were there.

O the tide is in the channel,
And the moon is on the tide;
I keep a lantern burning
By the cold and rocky side.

The gulls have left the harbour,
The nets are in the sun,
And then the harbour bell will ring
To say the day is done.

I asked the sea to keep you,
I asked the wind to wait;
The tide came in without you,
And the gulls cried at the gate.
"""

CITY = """who lit the street — who
left the window open?
a train goes by
under the street — then nothing.

rain on a window.
rain on a parked car — whose?
somebody is counting
the lights on the street.

last train. last bus.
a window goes dark — and another.
who is still awake?
somebody is counting — still.

concrete remembers rain.
does a street sleep?
a train — a siren — a door.
somebody is awake.
"""
