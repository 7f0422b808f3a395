<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="Enfilade terrain" tilewidth="32" tileheight="32" tilecount="25" columns="5">
 <image source="terrain.png" width="160" height="160"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="road"/>
 <tile id="2" type="floor"/>
 <tile id="3" type="wall"/>
 <tile id="4" type="hull"/>
 <tile id="5" type="door"/>
 <tile id="6" type="open-door"/>
 <tile id="7" type="locked-door"/>
 <tile id="8" type="window"/>
 <tile id="9" type="broken-window"/>
 <tile id="10" type="low-cover"/>
 <tile id="11" type="brush"/>
 <tile id="12" type="rubble"/>
 <tile id="13" type="water"/>
 <tile id="14" type="high-ground"/>
 <tile id="15" type="void"/>
 <tile id="16" type="start-1"/>
 <tile id="17" type="start-2"/>
 <tile id="18" type="start-3"/>
 <tile id="19" type="start-4"/>
 <tile id="20" type="fuel"/>
 <tile id="21" type="straw"/>
 <tile id="22" type="bales"/>
 <tile id="23" type="lamp"/>
 <tile id="24" type="barred-door"/>
</tileset>
