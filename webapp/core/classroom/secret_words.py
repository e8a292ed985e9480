"""The two secret words that open a seat on another device. They are plain things, easy to spell."""

import re
import secrets
from collections.abc import Set

from webapp.core.errors import InputError, quoted

_WORDS = """
    acorn album almond amber anchor ankle apple apricot apron arch arrow atlas attic autumn avenue
    bacon badge bagel bakery balcony balloon bamboo bandage banjo banner barley barn barrel basil
    basin basket beacon bean bedroom beetle bell belt bench berry bicycle birch biscuit blanket
    blossom boat bonfire bonnet book boot bottle boulder bowl bracelet branch brick bridge bronze
    brook broom brush bubble bucket buckle bugle bundle butter button cabbage cabin cable cactus
    cafe cake calendar camera camp canal candle canoe canvas canyon cape caravan card cargo carpet
    carrot cart carton castle cave cedar celery cello cement chain chair chalk channel chapter chart
    cheese chess chimney cinema circle circus city clay cliff cloak clock cloud clover coach coast
    coat cobweb cocoa coffee coin collar comet comic compass concert cookie copper coral cork corn
    corner cottage cotton cradle crate crater crayon cricket crown crystal cube curtain cushion
    custard cycle daisy dance dawn deck delta denim desk dial diamond diary dinner dish dock dome
    domino door dragon drama drawer dream drill drum dune eagle earth easel echo eclipse elbow elm
    ember emerald engine envelope fable fabric factory farm feather fence fern ferry festival fiddle
    field fig film flag flame flask fleece floor flute foam fog folder forest fork fort fossil
    fountain frame fridge frost fruit funnel galaxy gallery garage garden garlic gate gem giant gift
    glacier glass globe glove glue gold golf goose granite grape graph grass gravel gravy grove
    guitar gulf hammer hammock handle harp harvest hat hatch hawk hazel hedge helmet herb hill hinge
    hive hockey holiday holly honey hood hook hoop horizon hotel house hut iceberg icicle igloo ink
    insect iron island ivory ivy jacket jade jam jar jazz jeep jelly jersey jet jewel jigsaw journal
    jug juice jumper jungle kayak kennel kettle keyboard kingdom kiosk kitchen kite kitten label
    ladder ladle lagoon lake lamp lane lantern laptop laser lava lawn leaf ledge lemon lens lentil
    letter lettuce lever library lilac lily lime linen lizard lobster lock locket lodge loft log
    lolly lotus luggage lunch magnet mango mantle map maple marble market marsh mask mast meadow
    medal melody menu meteor mill mineral mint mirror mitten model monsoon moon mosaic moss moth
    motor mountain mug mural museum mushroom music mustard napkin necklace nectar needle nest nickel
    noodle north notebook novel nutmeg oak oasis oatmeal oboe ocean octopus office olive onion opal
    opera orange orbit orchard orchid oven oxygen oyster paddle padlock page paint palace palm
    pancake panel paper parade parcel park parrot parsley party passport pasta pastry path patio
    peanut pearl pebble pedal pelican pencil penny pepper petal phone photo piano picnic picture
    pigeon pillar pillow pilot pine pirate pixel pizza planet plank plant plate plaza plum pocket
    poem pollen pond pony pool popcorn poppy porch portal postcard poster potato pottery pretzel
    prism pudding puddle pulley pumpkin puppet purple puzzle pyramid quarry quartz quest quill quilt
    quiz rabbit racket radar radio radish raft railway rainbow raisin rake ramp ranch recipe reef
    ribbon rice riddle ridge ripple river road robot rocket roof rope rose ruby rudder rug rugby
    ruler runway saddle safari sailor salad salt sand sandal sandwich satin saucer scarf school
    scooter scroll season seed shadow shampoo shed shelf shell shield ship shovel shrub signal silk
    siren skate sketch sky slate sledge sleeve slipper slope snail snow soap sock sofa song soup
    south spade spark sparrow spice spider spinach spiral sponge spoon spring square stable stadium
    stage stamp star station statue steam stone storm story stove straw stream street string studio
    sugar suitcase summer summit sunrise sunset swan sweater swing syrup table tablet taxi teacup
    teapot temple tennis tent thimble thistle thunder ticket tile timber toast toffee tomato topaz
    torch tornado towel tower town tractor trail train tram tray treasure tree triangle trolley
    trophy truck trumpet trunk tuba tulip tuna tunnel turnip turtle twig umbrella uniform valley
    vanilla vase velvet village vine violet violin volcano voyage waffle wagon wallet walnut walrus
    wand wardrobe watch water wave wheat wheel whistle willow windmill window wing winter wizard
    wool yacht yard yarn yellow zero zigzag zinc zone zoo
"""
WORDS = _WORDS.split()


def new_words(taken: Set[str]) -> str:
    """Two random words that are not `taken` as a pair."""
    while (words := " ".join(secrets.SystemRandom().sample(WORDS, 2))) in taken:
        pass
    return words


def read_words(typed: str) -> str:
    """Typed secret words as they are stored. A slip in spelling is told apart from a wrong guess.

    >>> read_words(" Acorn-ZOO ")
    'acorn zoo'
    """
    words = re.findall(r"[^\W_]+", typed.lower())
    if len(words) != 2:
        raise InputError("Type both of your secret words, with a space between them.", "words")
    for word in words:
        if word not in WORDS:
            message = f"{quoted(word)} is not one of Wordwalk's secret words. Check its spelling."
            raise InputError(message, "words")
    return " ".join(words)
