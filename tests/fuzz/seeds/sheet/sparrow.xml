<TextureAtlas imagePath="a.png">
 <SubTexture name="run0" x="0" y="0" width="8" height="4" frameX="-1" frameWidth="9" frameHeight="9" pivotX="2"/>
 <SubTexture name="run1" x="8" y="0" width="8" height="4" rotated="true"/>
</TextureAtlas>
