"""The English by which a declaration is told from small talk."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _verbs(text: str) -> frozenset[str]:
    """Each verb as in "I stab", "she stabs" and "stabbing". A past tense declares nothing."""
    return frozenset(
        form
        for verb in text.split()
        for form in (
            *(verb, f"{verb}s", f"{verb}es", f"{verb[:-1]}ies"),
            *(f"{verb}ing", f"{verb}{verb[-1]}ing", f"{verb.removesuffix('e')}ing", f"{verb}in"),
        )
    )


ATTACKS = _verbs("""
    aim ambush assault attack backstab bash batter beat bite blast bludgeon bomb bonk break breach
    bypass charge chase choke chop chuck cleave climb clobber club crack crush cut deck decrypt
    defuse disable disarm distract elbow empty engage examine fight finish fire flank fling focus
    force grab grapple gun hack hammer headbutt hit hurl inspect intimidate investigate jab jump
    kick kill knee knife knock lob lunge nail open persuade pick pin plug pounce pry pummel punch
    push ram rifle rummage rush scale scan search shoot shoulder shove slam slap slash slice slug
    smack smash snipe spray stab stomp strangle strike sweep swing tackle target throw
    thrust toss trip unload unlock whack wrestle zap
""")
# These declare only when nothing suggests that the speaker has left the keyboard.
MILD_VERBS = _verbs("""
    call change check choose continue cover deal declare dibs do draw drive get give go handle have
    head help join keep land launch look make move put roll run send stay stick switch take try turn
    use work
""")
IDLE_VERBS = _verbs("""
    admire agree answer ask assume be believe bet blame chat dislike doubt dread eat enjoy expect
    fear feel forget grin guess hate hear hope imagine joke kid know laugh learn like listen love
    mention miss misspell name need nod notice picture pity pray prefer read reboot recall remember
    remind restart root say see shrug sigh smile spell suppose suspect talk tell thank think type
    understand update wait watch wave wink wish wonder worry write
""")
AVOIDING_VERBS = _verbs("avoid dodge duck forget ignore leave skip spare")
MEANS = _words("""
    ammo arrow arrows axe barehanded bat baton blade blades blaster boot bow bullet bullets burst
    cannon chair claws club crossbow crowbar dagger daggers dropkick elbow fist fists flamethrower
    grapple grenade grenades gun gunfire guns hammer handgun haymaker headbutt headshot int
    intuition katana kick knee knife knives knuckles laser lockpick lockpicks mace machete magic
    melee missile missiles pil piloting pipe pistol pistols punch ranged revolver rifle rocket
    saber sabre shot shotgun shots skill skl smg sniper spear spell staff stab sword swords tackle
    tar targeting taser unarmed uppercut whip wrench
""")

ARTICLES = _words("a an the that this these those ol")
SMALL = _words("a an and at for in of on the to with")
SPEAKER = _words("i i'll i'm im ill i'd i've ive imma ima me we we'll we're let's lets lemme")
OTHER_PEOPLE = _words("""
    anybody anyone everybody everyone gm he he'll he's nobody she she'll she's somebody someone
    someone's they they'll they're u y'all you you'll you're you've your
""")
OWNED = _words("my our your")
# What may stand before the verb or the name, and change nothing.
FILLERS = _words("""
    about action actually again ah all alright also am and another anyway back better choice cool
    course definitely eh er erm fine first foe gonna gotta guess hm hmm in instead is it it's its
    just k kk make mean meant mine my nah new next no nope let now of oh ok okay one oops please
    rather really right round same screw shall simply so sorry still straight sure that then think
    this time uh um up w wanna want well will yeah yep yes
""")
TOWARDS = _words("@ > after against at for into on onto to toward towards v versus vs")
# A foe named after one of these is scenery, if another is named too.
BESIDE = _words("""
    around behind beside between by from like near of off over past through under using via with
""")
# After a name, these go on to say how it is attacked.
MANNER = _words("""
    again also and as at by first for from here in instead it next now obviously of on once please
    pls plz point still then this through too using via w with
""")
STATES = _words("""
    are aren't can can't could did didn't does doesn't got had has hasn't is isn't keeps looked
    looks may might must needs reminds said says seems should sounds sucks was wasn't were will
    won't would
""")
NEGATIONS = _words("""
    ain't can't cannot cant didn't don't dont except neither never nor not shouldn't than won't
    wont wouldn't
""")
HEDGES = _words("""
    could debating deciding dunno either idk maybe might or perhaps possibly should tempted torn
    unsure whether whichever whoever would
""")
QUESTIONS = _words("""
    are can could did does has how how's hows is isn't may should was what what's whats when where
    where's which who who's whos whose why
""")
PAST = _words("ago already did earlier had last missed once previously was were yesterday")
LATER = _words("afterward afterwards eventually later someday tomorrow tonight")
COMMENTS = _words("""
    aw aww bad best bye classic congrats cute damn dang dude eh funny gg god good goodbye great ha
    haha hah heh hello hey hi huh jeez lmao lol love lovely man nice oof ouch poor rip rofl such
    thank thanks ugh what whoa wow yikes
""")
AWAY = _words("""
    afk baby bathroom bbl bio boss brb cat client coffee connection crashed delivery dinner dog
    doorbell food froze gtg internet irl kettle kid kids lag lagging laggy laptop min mins minute
    minutes mom moment mum phone pizza rl roommate sec secs tea wife wifi
""")
# A challenge may be one of these, and so may something in the player's own home.
HOUSEHOLD = _words("""
    alarm baby battery box camera car cat chair computer computers desk dog door doors fire fridge
    keyboard keys kitchen laptop mouse network password phone power room rooms router screen server
    storm table terminal traffic window windows
""")
CORRECTIONS = _words("""
    actually change changed changing correction er erm instead make mean meant mind nah nevermind no
    nope nvm oops rather scratch sorry switch switching thought thoughts typo wait whoops
""")
CLAUSE_STARTS = _words("""
    although and because before but cause cos cuz else if not otherwise since so then though unless
    until while whilst
""")
CONDITIONS = _words("although because before cause cos cuz if since though unless until when while")
# Words that people say all the time, and so are weak evidence of a name that holds them.
EVERYDAY = FILLERS | COMMENTS | STATES | MANNER | BESIDE | TOWARDS | SPEAKER | QUESTIONS
EVERYDAY |= _words("""
    any big black blue boy close come dark dead down easy end far fast front go green guy hand hang
    hard heavy high hold hope hot large last left light little long look lost low luck lucky main
    more much night no old only other out over point pretty quick ready real red roll see set short
    side slow small some stop sweet there thing top tough true turn two wait way white wild young
""")
NUMBERS = {
    word: str(number)
    for number, words in enumerate(
        ("one first 1st", "two second 2nd", "three third 3rd", "four fourth 4th", "five fifth 5th"),
        1,
    )
    for word in words.split()
}
