<TextureAtlas imagePath="a.png" width="32" height="32">
<SubTexture name="a1" x="1" y="2" width="9" height="12" frameX="-2" frameY="0.5" frameWidth="14" frameHeight="15" rotated="true" pivotX="1" pivotY="2"/>
<SubTexture name="a2" x="0" y="0" width="32" height="3"/>
</TextureAtlas>
