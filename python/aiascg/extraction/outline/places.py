"""Places whose law contracts choose. One that is not here is still found after "the laws of"."""

STATES = (
    "Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|District of Columbia|Florida|Georgia"
    "|Hawaii|Idaho|Illinois|Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland|Massachusetts|Michigan|Minnesota"
    "|Mississippi|Missouri|Montana|Nebraska|Nevada|New Hampshire|New Jersey|New Mexico|New York|North Carolina"
    "|North Dakota|Ohio|Oklahoma|Oregon|Pennsylvania|Puerto Rico|Rhode Island|South Carolina|South Dakota|Tennessee"
    "|Texas|Utah|Vermont|West Virginia|Virginia|Washington|Wisconsin|Wyoming"
    "|Alberta|British Columbia|Manitoba|New Brunswick|Nova Scotia|Ontario|Quebec|Saskatchewan"
    "|New South Wales|Queensland|South Australia|Victoria|Western Australia"
    "|England and Wales|England|Scotland|Northern Ireland|Hong Kong|Macao|Macau|Dubai"
)
COUNTRIES = (
    "People's Republic of China|China|Taiwan|Singapore|Japan|South Korea|Korea|India|Malaysia|Thailand|Vietnam"
    "|Indonesia|Philippines|Australia|New Zealand|Israel|United Arab Emirates|Saudi Arabia|Turkey|South Africa|Nigeria"
    "|Kenya|United Kingdom|Ireland|France|Germany|Switzerland|Austria|Netherlands|Belgium|Luxembourg|Italy|Spain"
    "|Portugal|Sweden|Norway|Denmark|Finland|Poland|Russia|Greece|Cyprus|Canada|Mexico|Brazil|Argentina|Chile|Colombia"
    "|Bermuda|Cayman Islands|British Virgin Islands|United States"
)
OTHER_NAMES = {
    "english": "England",
    "scots": "Scotland",
    "scottish": "Scotland",
    "irish": "Ireland",
    "swiss": "Switzerland",
    "german": "Germany",
    "austrian": "Austria",
    "french": "France",
    "dutch": "Netherlands",
    "belgian": "Belgium",
    "swedish": "Sweden",
    "danish": "Denmark",
    "norwegian": "Norway",
    "finnish": "Finland",
    "spanish": "Spain",
    "italian": "Italy",
    "polish": "Poland",
    "russian": "Russia",
    "japanese": "Japan",
    "korean": "Korea",
    "israeli": "Israel",
    "indian": "India",
    "canadian": "Canada",
    "australian": "Australia",
    "brazilian": "Brazil",
    "mexican": "Mexico",
    "chinese": "People's Republic of China",
    "p.r.c": "People's Republic of China",
    "p.r. china": "People's Republic of China",
    "republic of china": "Taiwan",
    "r.o.c": "Taiwan",
    "n.y": "New York",
    "prc": "People's Republic of China",
}
