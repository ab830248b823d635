"""The negations and the commonest number words of other languages than English, in lower case."""

from .function_words import word_set

OTHER_NEGATIONS = {
    "cs": word_set("ani bez ne není nejsou nic nikdo nikdy žádná žádné žádný"),
    "de": word_set("kein keine keinem keinen keiner keines nicht nichts nie niemals niemand nirgends ohne weder"),
    "es": word_set("jamás nada nadie ni ningún ninguna ninguno no nunca sin tampoco"),
    "fi": word_set("ei eikä eivät emme en et ette ilman älä älkää"),
    "fr": word_set("aucun aucune jamais n ne ni non pas rien sans"),
    "it": word_set("mai né nessun nessuna nessuno niente non nulla senza"),
    "ja": word_set("ない なかった なく ません 不 無"),
    "ko": word_set("못 안 않는다 않다 않습니다 않았다 않았습니다 없다 없습니다"),
    "nl": word_set("geen nergens niemand niet niets nooit zonder"),
    "pl": word_set("ani bez nic nie nigdy nikt żaden żadna żadne"),
    "pt": word_set("jamais nada não nem nenhum nenhuma ninguém nunca sem"),
    "ru": word_set("без не нельзя нет ни никогда никто ничего"),
    "tr": word_set("asla değil değildir hiç yok yoktur"),
    "zh": word_set("不 勿 无 没 沒 無"),
}

# From two to twelve, then twenty, thirty, a hundred and a thousand. The word for one is mostly an article too.
_VALUES = (*range(2, 13), 20, 30, 100, 1000)
_NUMBER_WORDS = {
    "cs": "dva/dvě tři čtyři pět šest sedm osm devět deset jedenáct dvanáct dvacet třicet sto tisíc",
    "de": "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig dreißig hundert tausend",
    "es": "dos tres cuatro cinco seis siete ocho nueve diez once doce veinte treinta cien mil",
    "fi": "kaksi kolme neljä viisi kuusi seitsemän kahdeksan yhdeksän kymmenen yksitoista kaksitoista kaksikymmentä "
    "kolmekymmentä sata tuhat",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze vingt trente cent mille",
    "it": "due tre quattro cinque sei sette otto nove dieci undici dodici venti trenta cento mille",
    "nl": "twee drie vier vijf zes zeven acht negen tien elf twaalf twintig dertig honderd duizend",
    "pl": "dwa/dwie trzy cztery pięć sześć siedem osiem dziewięć dziesięć jedenaście dwanaście dwadzieścia "
    "trzydzieści sto tysiąc",
    "pt": "dois/duas três quatro cinco seis sete oito nove dez onze doze vinte trinta cem mil",
    "ru": "два/две/двух три/трёх четыре/четырёх пять/пяти шесть/шести семь/семи восемь/восьми девять/девяти "
    "десять/десяти одиннадцать двенадцать двадцать тридцать сто тысяча",
}
OTHER_NUMBER_WORDS = {
    language: {form: value for word, value in zip(words.split(), _VALUES, strict=True) for form in word.split("/")}
    for language, words in _NUMBER_WORDS.items()
}
