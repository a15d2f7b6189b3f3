troupe_layer(present USES talk PACKAGES fontconfig freetype2 icu-uc raqm)
