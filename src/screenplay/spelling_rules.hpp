#pragma once

#include <string_view>

// Sounds are written with `phoneLetters`, a space between one sound and the next. The letters of one sound are the
// phones it may be, likeliest first. A `?` after them marks a sound that may be left out, and before them one that
// usually is.
namespace troupe::screenplay::spelling {

/// In `letters`, `^` is a word's start, and what follows `/` is looked at but not used up: `$` is the word's end,
/// `V` a vowel, `C` a consonant and `K` anything but a vowel. The first rule that fits wins.
struct Rule {
    std::string_view letters;
    std::string_view sounds;
};

/// `sounds` has one entry for each code point, between commas. An entry with `<` replaces the vowel before it.
struct Alphabet {
    char32_t first;
    char32_t last;
    bool omitsVowels;
    std::string_view sounds;
};

// clang-format off
inline constexpr Rule english[] = {
    {"^the/$", "T @i"}, {"^a/$", "@e ?i"}, {"^i/$", "a i"}, {"^im/$", "a i m"}, {"^ill/$", "ai ?i l"},
    {"^of/$", "@ao v"}, {"^to/$", "t u@"}, {"^do/$", "d u"}, {"^you", "i u@o"}, {"^one", "w @a n"},
    {"^once", "w @a n s"}, {"^two", "t u"}, {"^who", "h uo ?u"}, {"^are/$", "a@R r?"}, {"^were/$", "w R"},
    {"^was/$", "w @ao z"}, {"^he/$", "h? i"}, {"^she/$", "S i"}, {"^we/$", "w i"}, {"^me/$", "m i"}, {"^be/$", "b i"},
    {"^have/$", "h? e@ v"}, {"^said", "s e d"}, {"^any", "e n i"}, {"^many", "m e n i"}, {"^kn", "n"}, {"^wr", "r"},
    {"^ps", "s"}, {"^y", "i"}, {"^wh", "w"}, {"augh", "oa ?f"}, {"ough", "o@ua ?u ?f"}, {"eigh", "e i"},
    {"igh", "a i"}, {"gh", "?df"}, {"tion", "S @? n"}, {"sion", "Sz @? n"}, {"ture", "t S R@"}, {"tch", "t S"},
    {"ch", "t? St"}, {"th", "T"}, {"ph", "f"}, {"ck", "t"}, {"dg", "d z"}, {"mb/$", "m"}, {"mn/$", "m"},
    {"gn/$", "n"}, {"ng", "n ?dz"}, {"qu", "t w?"}, {"alk", "o t"}, {"alf", "ea f"}, {"all", "oe@ l"},
    {"ould", "u d"}, {"air", "e @Rr?"}, {"are/$", "e @Rr?"}, {"ar/K", "aoR@ r?"}, {"ai", "e@ i?"}, {"ay", "e i"},
    {"au", "oa"}, {"aw/K", "oa"}, {"a/Ce$", "ei@ i?"}, {"a/Ces$", "ei i?"}, {"a/Ced$", "e i?"}, {"a/Cing", "e i?"},
    {"a/$", "@a"}, {"a", "e@aoi ?i"}, {"ear", "ieR ?@R r?"}, {"ere/$", "ei @Rr?"}, {"er/K", "R@ ?r"},
    {"er", "R@ei r?"}, {"ee", "i"}, {"ea", "ie ?i@"}, {"ei", "ie ?i"}, {"ey", "ie ?i"}, {"ew", "?i u"},
    {"ed/$", "?i@e dt"}, {"es/$", "?i@e zs"}, {"e/$", "?i@"}, {"e/ly$", "?i@"}, {"eh", "e"}, {"e", "ei@?"},
    {"ir/K", "R ?r"}, {"ie", "ia ?ie@"}, {"i/Ce$", "ai i?"}, {"i/Ces$", "ai i?"}, {"i/Ced$", "ai i?"},
    {"i/nd$", "ai i?"}, {"i/ld", "ai i?"}, {"i", "i@a ?i"}, {"oor", "o ?Rr"}, {"oo", "u@"}, {"oa", "o u?"},
    {"oi", "o i"}, {"oy", "o i"}, {"our", "oaR@ ?uR r?"}, {"ous/$", "@ s"}, {"ou", "a@uo u?"}, {"ow", "oa u"},
    {"or/K", "oR@ r?"}, {"o/Ce$", "o@u u?"}, {"o/$", "ou u?"}, {"o", "oa@u ?u"}, {"ur/K", "R@u ?r"}, {"ue", "?i u"},
    {"ui", "ui ?i"}, {"u/Ce", "?i u"}, {"u", "?i @ui"}, {"y/$", "ia ?i"}, {"y", "ia ?i"}, {"c/e", "s"}, {"c/i", "sS"},
    {"c/y", "s"}, {"g/e", "d ?z"}, {"g/i", "d ?z"}, {"j", "d z"}, {"r", "r"}, {"h", "h?"}, {"w", "w"}, {"z", "z"},
    {"v", "v"}, {"l", "l"},
};

inline constexpr Rule french[] = {
    {"^les/$", "l e ?z"}, {"^des/$", "d e ?z"}, {"^mes/$", "m e ?z"}, {"^est/$", "e ?t"}, {"^et/$", "e"},
    {"eau", "o"}, {"au", "o"}, {"ou", "uw"}, {"oi", "w a"}, {"eu", "Ro"}, {"oeu", "R"}, {"ai", "ei"}, {"ei", "e"},
    {"an/K", "ao"}, {"am/C", "ao"}, {"ent/$", "?aoe ?t"}, {"en/K", "aoe"}, {"em/p", "ao"}, {"em/b", "ao"},
    {"on/K", "o"}, {"om/p", "o"}, {"om/b", "o"}, {"in/K", "e"}, {"im/p", "e"}, {"un/K", "e@"}, {"er/$", "e ?r"},
    {"ez/$", "e"}, {"eh", "e"}, {"es/$", "?e@ ?z"}, {"e/$", "?@R"}, {"e", "e@R?"}, {"ill", "i ?l"}, {"ch", "S"},
    {"ph", "f"}, {"gn", "n i?"}, {"qu", "t"}, {"gu/V", "d"}, {"c/e", "s"}, {"c/i", "s"}, {"g/e", "z"}, {"g/i", "z"},
    {"j", "z"}, {"h", ""}, {"s/$", "?sz"}, {"t/$", "?t"}, {"d/$", "?dt"}, {"x/$", "?sz"}, {"p/$", "?p"}, {"u", "uw"},
    {"t/ion", "s"},
};

/// What the letters mean in most languages, and wherever the rules above are silent.
inline constexpr Rule latin[] = {
    {"sch", "S"}, {"sh", "S"}, {"ch", "?t Sht"}, {"ph", "f"}, {"th", "tT"}, {"ck", "t"}, {"qu", "t ?wv"},
    {"ng", "n ?d"}, {"ei", "ea i?"}, {"a", "ae@"}, {"b", "bp"}, {"c/e", "tsST ?Ss"}, {"c/i", "tsST ?Ss"}, {"c", "ts"},
    {"d", "dtT"}, {"e", "e@i"}, {"f", "f"}, {"g", "dhzt"}, {"h", "?h"}, {"i", "i"}, {"j", "ihz"}, {"k", "t"},
    {"l", "li"}, {"m", "m"}, {"n", "n"}, {"o", "ou"}, {"p", "p"}, {"q", "t"}, {"r", "r?"}, {"s", "szS"}, {"t", "t"},
    {"u", "uw"}, {"v", "vfb"}, {"w", "vw"}, {"x", "t? sz"}, {"y", "iu"}, {"z", "?t zsT"},
};

/// The plain letter for each code point from U+00DF.
inline constexpr std::string_view accented =
    "saaaaaaeseeeeiiiidnooooo-ouuuuytyaaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllwwnnnnnnnn"
    "nooooooeerrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";

inline constexpr Alphabet alphabets[] = {
    // Greek
    {0x3AC, 0x3CE, false,
     "a,e,i,i,i,a,v,d,T,e,z,i,T,i,t,l,m,n,t s,o,p,r,s,s,t,iufv,f,h,p s,o,i,i,o,i,o"},
    // Cyrillic
    {0x430, 0x45F, false,
     "a@,bp,vf,d,dt,?i ei,z,zs,i,i,t,l,m,n,oa@,p,r,s,t,u,f,h,t s,t S,S,S,,i,,e,i u,i a,e,i o,d z,d,i e,d z,i,i,i,l"
     ",n,t S,t,i,w,d z"},
    // Hebrew
    {0x5D0, 0x5EA, true,
     "ae?,bv,d,d,h,vou,z,h,t,i,h,th,l,m,m,n,n,s,ae?,f,pf,t s,t s,t,r,Ss,t"},
    // Arabic
    {0x621, 0x652, true,
     ",a,a,u,i,i,a?,b,at?,t,T,d z,h,h,d,T,r,z,s,S,s,d,t,T,a?,r,t,t,i,i,i,,f,t,t,l,m,n,h,uw,a,i,<a n,<u n,<i n,<a,<"
     "u,<i,,<"},
    // Thai
    {0xE01, 0xE39, true,
     "t,t,t,t,t,t,n,t S,S,S,s,S,i,d,t,t,t,t,n,d,t,t,t,t,n,b,p,p,f,p,f,p,m,i,r,r,l,l,w,s,s,s,h,l,o?,h,,<a,<a,<a,<a "
     "m,<i,<i,<u,<u,<u,<u"},
    // Hiragana
    {0x3041, 0x3096, false,
     "<a,a,<i,i,<u?,u?,<e,e,<o,o,t a,d a,t i,d i,t u?,d u?,t e,d e,t o,d o,sS a,z a,sS i,z i,sS u?,z u?,sS e,z e,s"
     "S o,z o,t ?Ss a,d a,t ?Ss i,d i,?ts,t ?Ss u?,d u?,t ?Ss e,d e,t ?Ss o,d o,n a,n i,n u?,n e,n o,hw a,b a,p a,"
     "h i,b i,p i,hf u?,b u?,p u?,h e,b e,p e,h o,b o,p o,m a,m i,m u?,m e,m o,<i a,i a,<i u?,i u?,<i o,i o,r a,r "
     "i,r u?,r e,r o,<w a,w a,w i,w e,o,n,v u?,<t a,<t e"},
};

inline constexpr std::string_view indic =
    ",n?,n,h,e,@a,a,i,i,u,u,r i,l i,e,e,e,e,o,o,o,o,t,t,d,d,n,t S,t S,d z,d z,n,t,t,d,d,n,t,t,d,d,n,n,p,pf,b,b,m,"
    "i,r,r,l,l,l,vw,S,S,s,h,,,,,a,i,i,u,u,r i,r i,e,e,e,e,o,o,o,o";
inline constexpr std::string_view hangulFirst = "dt,t,n,dt,t,rl,m,bp,p,sS,s,,zS,S,S,t,t,p,h";
inline constexpr std::string_view hangulVowel = "a,e,i a,i e,@o,e,i @o,i e,o,w a,w e,w e,i o,u,w @o,w e,w i,i u,ui,i,i";
inline constexpr std::string_view hangulLast = ",t,t,t,n,n,n,t,l,t,m,l,l,l,p,l,m,pb,p,ts,ts,n,t,t,t,t,p,?h";
// clang-format on

} // namespace troupe::screenplay::spelling
